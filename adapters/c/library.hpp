// The standard library, as far as project values pass through it.
// `->` is read as `.`, so a pointer or iterator extends what it points to.
// Iterating a type gives its first argument, and indexing it gives its last.

class string {
  char c_str();
  string substr();
};

template <class T> class unique_ptr : T {
  T get();
  T release();
  void reset();
};

template <class T> class shared_ptr : T {
  T get();
  void reset();
};

template <class T> class weak_ptr {
  shared_ptr<T> lock();
};

template <class T> class reference_wrapper {
  T get();
};

template <class T> class optional : T {
  T value();
  T value_or();
};

template <class T> class atomic {
  T load();
};

template <class A, class B> class pair {
  A first;
  B second;
};

template <class T> class vector {
  using value_type = T;
  using iterator = T;
  using const_iterator = T;
  using reverse_iterator = T;
  using const_reverse_iterator = T;
  T at();
  T front();
  T back();
  T top();
  T begin();
  T cbegin();
  T rbegin();
  T emplace_back();
  T lower_bound();
  T upper_bound();
  T find();
};

template <class T> using deque = vector<T>;
template <class T> using list = vector<T>;
template <class T> using array = vector<T>;
template <class T> using queue = vector<T>;
template <class T> using stack = vector<T>;
template <class T> using priority_queue = vector<T>;
template <class T> using span = vector<T>;
template <class T> using multiset = vector<T>;
template <class T> using set = vector<T>;
template <class T> using unordered_set = vector<T>;

template <class K, class V> class map : vector<pair<K, V>> {
  V at();
};

template <class K, class V> using unordered_map = map<K, V>;
template <class K, class V> using multimap = map<K, V>;

template <class T> unique_ptr<T> make_unique();
template <class T> shared_ptr<T> make_shared();
template <class T, class U> shared_ptr<T> static_pointer_cast();
template <class T, class U> shared_ptr<T> dynamic_pointer_cast();
template <class T> T find(T first);
template <class T> T find_if(T first);
template <class T> T move(T value);
template <class T> T forward(T value);
