<?php
// The standard library, Laravel and Doctrine, as far as project values pass through them.

#[TypeParameter(V)] class array {}
#[TypeParameter(V)] class Traversable {}
#[TypeParameter(V)] class IteratorAggregate {}

#[TypeParameter(V)] class Iterator {
    function current(): V {}
}

#[TypeParameter(V)] class Generator {
    function current(): V {}
}

#[TypeParameter(V)] class Collection {
    /**
     * A relation that is called gives its query.
     * @return Builder<V>
     */
    function __invoke() {}
    function first(): V {}
    function firstOrFail(): V {}
    function firstWhere(): V {}
    function find(): V {}
    function findOrFail(): V {}
    function last(): V {}
    function filter(): static {}
    function reject(): static {}
    function sortBy(): static {}
    function values(): static {}
    function where(): static {}
}

/** A query also has the scopes of its model. */
#[TypeParameter(V)] class Builder extends V {
    function first(): V {}
    function firstOrFail(): V {}
    function firstOrCreate(): V {}
    function firstOrNew(): V {}
    function firstWhere(): V {}
    function find(): V {}
    function findOrFail(): V {}
    function sole(): V {}
    function create(): V {}
    function make(): V {}
    function updateOrCreate(): V {}
    function where(): static {}
    function orWhere(): static {}
    function whereIn(): static {}
    function whereNotIn(): static {}
    function whereNull(): static {}
    function whereNotNull(): static {}
    function whereHas(): static {}
    function whereDoesntHave(): static {}
    function whereBetween(): static {}
    function whereDate(): static {}
    function has(): static {}
    function doesntHave(): static {}
    function with(): static {}
    function withCount(): static {}
    function withTrashed(): static {}
    function onlyTrashed(): static {}
    function select(): static {}
    function join(): static {}
    function leftJoin(): static {}
    function groupBy(): static {}
    function orderBy(): static {}
    function orderByDesc(): static {}
    function latest(): static {}
    function oldest(): static {}
    function limit(): static {}
    function take(): static {}
    function skip(): static {}
    function when(): static {}
    /** @return Collection<V> */
    function get() {}
    /** @return Collection<V> */
    function paginate() {}
    /** @return Collection<V> */
    function simplePaginate() {}
    function count() {}
    function delete() {}
    function exists() {}
    function forceDelete() {}
    function restore() {}
    function save() {}
    function update() {}
}

class Model {
    static function find(): static {}
    static function findOrFail(): static {}
    static function first(): static {}
    static function firstOrCreate(): static {}
    static function firstOrNew(): static {}
    static function updateOrCreate(): static {}
    static function create(): static {}
    function fresh(): static {}
    function refresh(): static {}
    function load(): static {}
    function fill(): static {}
    /** @return Collection<static> */
    static function all() {}
    /** @return Builder<static> */
    static function query() {}
    /** @return Builder<static> */
    static function where() {}
    /** @return Builder<static> */
    static function whereIn() {}
    /** @return Builder<static> */
    static function with() {}
    /** @return Builder<static> */
    static function orderBy() {}
    /** @return Builder<static> */
    static function latest() {}
    /** @return Builder<static> */
    static function select() {}
    /** @return Builder<static> */
    static function whereHas() {}
    /** @return Builder<static> */
    static function whereNull() {}
    /** @return Builder<static> */
    static function withCount() {}
    /** @return Builder<static> */
    static function withTrashed() {}
    /** @return Builder<static> */
    function newQuery() {}
}

/** The model that an application's users extend. */
class User extends Model {}
