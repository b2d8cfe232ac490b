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

/** Called, it is the query of a relation, which gives the same models. */
#[TypeParameter(V)] class Collection {
    function __invoke(): static {}
    function first(): V {}
    function firstOrFail(): V {}
    function firstWhere(): V {}
    function find(): V {}
    function findOrFail(): V {}
    function last(): V {}
    function create(): V {}
    function filter(): static {}
    function reject(): static {}
    function sortBy(): static {}
    function values(): static {}
    function where(): static {}
}

#[TypeParameter(V)] class Builder {
    function first(): V {}
    function firstOrFail(): V {}
    function find(): V {}
    function findOrFail(): V {}
    function where(): static {}
    function whereIn(): static {}
    function whereNull(): static {}
    function with(): static {}
    function orderBy(): static {}
    function latest(): static {}
    function limit(): static {}
    /** @return Collection<V> */
    function get() {}
    /** @return Collection<V> */
    function paginate() {}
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
}

/** The model that an application's users extend. */
class User extends Model {}
