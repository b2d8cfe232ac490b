// The standard library, as far as project values pass through it.
// Each type is written as a trait, so that it can name a supertype: `Box<T>: T` has the members of what it holds.
// `?` and iteration give a type's first argument, and indexing gives its last.

trait AnyValue {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn default() -> Self;
}

enum Option<T> {
    Some(T),
    None,
}

enum Result<T, E> {
    Ok(T),
    Err(E),
}

use Option::{None, Some};
use Result::{Err, Ok};

impl<T> Option<T> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn get_or_insert_with(self) -> T;
    fn as_ref(self) -> Option<T>;
    fn as_mut(self) -> Option<T>;
    fn as_deref(self) -> Option<T>;
    fn cloned(self) -> Option<T>;
    fn copied(self) -> Option<T>;
    fn take(self) -> Option<T>;
    fn or(self) -> Option<T>;
    fn or_else(self) -> Option<T>;
    fn ok_or(self) -> Result<T>;
    fn ok_or_else(self) -> Result<T>;
    fn iter(self) -> Items<T>;
    fn into_iter(self) -> Items<T>;
    fn filter(self, test: fn(T)) -> Option<T>;
    fn is_some_and(self, test: fn(T));
    fn is_none_or(self, test: fn(T));
    fn inspect(self, visit: fn(T)) -> Option<T>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn map<U>(self, change: fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, default: U, change: fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: fn(), change: fn(T) -> U) -> U;
    fn and_then<U>(self, change: fn(T) -> U) -> U;
}

impl<T, E> Result<T, E> {
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self, recover: fn(E)) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_err(self) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(self) -> Result<T, E>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn is_ok_and(self, test: fn(T));
    fn map<U>(self, change: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, change: fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, change: fn(T) -> U) -> U;
}

trait Box<T>: T {
    fn new(value: T) -> Box<T>;
    fn clone(&self) -> Self;
    fn as_ref(&self) -> T;
    fn as_mut(&self) -> T;
}

trait Rc<T>: T {
    fn new(value: T) -> Rc<T>;
    fn clone(&self) -> Self;
    fn as_ref(&self) -> T;
}

trait Arc<T>: T {
    fn new(value: T) -> Arc<T>;
    fn clone(&self) -> Self;
    fn as_ref(&self) -> T;
}
type Pin<T> = T;
type Cow<T> = T;
type Ref<T> = T;
type RefMut<T> = T;
type MutexGuard<T> = T;
type LazyLock<T> = T;

trait Cell<T> {
    fn get(&self) -> T;
    fn take(&self) -> T;
}

trait RefCell<T> {
    fn new(value: T) -> RefCell<T>;
    fn borrow(&self) -> T;
    fn borrow_mut(&self) -> T;
    fn get_mut(&self) -> T;
    fn into_inner(self) -> T;
}

trait Mutex<T> {
    fn new(value: T) -> Mutex<T>;
    fn lock(&self) -> Result<T>;
    fn read(&self) -> Result<T>;
    fn write(&self) -> Result<T>;
}

type RwLock<T> = Mutex<T>;

trait Iterator<T> {
    fn next(&self) -> Option<T>;
    fn next_back(&self) -> Option<T>;
    fn peek(&self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn nth(self) -> Option<T>;
    fn min(self) -> Option<T>;
    fn max(self) -> Option<T>;
    fn into_iter(self) -> Items<T>;
    fn by_ref(self) -> Items<T>;
    fn rev(self) -> Items<T>;
    fn cloned(self) -> Items<T>;
    fn copied(self) -> Items<T>;
    fn peekable(self) -> Items<T>;
    fn chain(self) -> Items<T>;
    fn skip(self) -> Items<T>;
    fn take(self) -> Items<T>;
    fn step_by(self) -> Items<T>;
    fn enumerate(self) -> Items<(usize, T)>;
    fn zip<U>(self, other: Items<U>) -> Items<(T, U)>;
    fn filter(self, test: fn(T)) -> Items<T>;
    fn take_while(self, test: fn(T)) -> Items<T>;
    fn skip_while(self, test: fn(T)) -> Items<T>;
    fn find(self, test: fn(T)) -> Option<T>;
    fn min_by_key(self, key: fn(T)) -> Option<T>;
    fn max_by_key(self, key: fn(T)) -> Option<T>;
    fn position(self, test: fn(T));
    fn all(self, test: fn(T));
    fn any(self, test: fn(T));
    fn for_each(self, visit: fn(T));
    fn try_for_each(self, visit: fn(T));
    fn inspect(self, visit: fn(T)) -> Items<T>;
    fn min_by(self, compare: fn(T, T)) -> Option<T>;
    fn max_by(self, compare: fn(T, T)) -> Option<T>;
    fn rfind(self, test: fn(T)) -> Option<T>;
    fn rposition(self, test: fn(T));
    fn partition(self, test: fn(T));
    fn collect<C>(self) -> C;
    fn flat_map(self, change: fn(T));
    fn map_while<U>(self, change: fn(T) -> Option<U>) -> Items<U>;
    fn map<U>(self, change: fn(T) -> U) -> Items<U>;
    fn filter_map<U>(self, change: fn(T) -> Option<U>) -> Items<U>;
    fn find_map<U>(self, change: fn(T) -> U) -> U;
    fn fold<U>(self, start: U, step: fn(U, T) -> U) -> U;
}

/// Any of the library's own iterators.
trait Items<T>: Iterator<T> {}

type Iter<T> = Items<T>;
type IterMut<T> = Items<T>;
type IntoIter<T> = Items<T>;

/// Also stands for slices, arrays and sets.
trait Vec<T> {
    fn new() -> Vec;
    fn with_capacity() -> Vec;
    fn iter(&self) -> Items<T>;
    fn iter_mut(&self) -> Items<T>;
    fn into_iter(self) -> Items<T>;
    fn drain(&self) -> Items<T>;
    fn windows(&self) -> Items<Vec<T>>;
    fn chunks(&self) -> Items<Vec<T>>;
    fn as_slice(&self) -> Vec<T>;
    fn to_vec(&self) -> Vec<T>;
    fn get(&self) -> Option<T>;
    fn get_mut(&self) -> Option<T>;
    fn first(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn last_mut(&self) -> Option<T>;
    fn pop(&self) -> Option<T>;
    fn pop_front(&self) -> Option<T>;
    fn pop_back(&self) -> Option<T>;
    fn remove(&self) -> T;
    fn swap_remove(&self) -> T;
    fn retain(&self, test: fn(T));
    fn sort_by(&self, compare: fn(T, T));
    fn sort_by_key(&self, key: fn(T));
    fn sort_unstable_by(&self, compare: fn(T, T));
    fn sort_unstable_by_key(&self, key: fn(T));
    fn partition_point(&self, test: fn(T));
    fn binary_search_by(&self, compare: fn(T));
    fn binary_search_by_key<K>(&self, wanted: K, key: fn(T));
}

type VecDeque<T> = Vec<T>;
type HashSet<T> = Vec<T>;
type BTreeSet<T> = Vec<T>;

trait Pairs<P> {
    fn iter(&self) -> Items<P>;
    fn iter_mut(&self) -> Items<P>;
    fn into_iter(self) -> Items<P>;
}

trait HashMap<K, V>: Pairs<(K, V)> {
    fn new() -> HashMap;
    fn get(&self) -> Option<V>;
    fn get_mut(&self) -> Option<V>;
    fn remove(&self) -> Option<V>;
    fn keys(&self) -> Items<K>;
    fn values(&self) -> Items<V>;
    fn values_mut(&self) -> Items<V>;
    fn into_values(self) -> Items<V>;
    fn entry(&self) -> Entry<K, V>;
}

trait Entry<K, V> {
    fn or_default(self) -> V;
    fn or_insert(self) -> V;
    fn or_insert_with(self) -> V;
}

type BTreeMap<K, V> = HashMap<K, V>;

fn replace<T>(place: T) -> T;
fn take<T>(place: T) -> T;
