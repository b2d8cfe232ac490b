// The standard library: the types through which project values pass, and those that projects extend.
// Iterating or awaiting a type gives its first argument, and indexing it gives its last.

using Boolean = bool;
using Byte = byte;
using Char = char;
using Decimal = decimal;
using Double = double;
using Int16 = short;
using Int32 = int;
using Int64 = long;
using Single = float;

class Object {
    String ToString();
    bool Equals(Object other);
    int GetHashCode();
    Type GetType();
    static bool Equals(Object one, Object other);
    static bool ReferenceEquals(Object one, Object other);
}

class String : IEnumerable<char> {
    static String Empty;
    int Length;
    static String Format(params Object[] values);
    static String Join(params Object[] values);
    static String Concat(params Object[] values);
    static bool IsNullOrEmpty(String text);
    String Trim(params char[] letters);
    String Substring(params int[] bounds);
    String Replace(params Object[] values);
    String ToLower(params Object[] culture);
    String ToUpper(params Object[] culture);
    String[] Split(params Object[] separators);
    int IndexOf(params Object[] wanted);
}

delegate void Action();
delegate void Action<A>(A a);
delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c);
delegate R Func<R>();
delegate R Func<A, R>(A a);
delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c);
delegate R Func<A, B, C, D, R>(A a, B b, C c, D d);
delegate bool Predicate<T>(T value);
delegate int Comparison<T>(T one, T other);
delegate void EventHandler<T>(Object sender, T arguments);

class Exception { String Message; Exception InnerException; }
interface IDisposable { void Dispose(); }
interface IEquatable<T> { bool Equals(T other); }
interface IComparable { int CompareTo(Object other); }
interface IComparable<in T> { int CompareTo(T other); }
interface IComparer { int Compare(Object one, Object other); }
interface IComparer<in T> { int Compare(T one, T other); }
interface IEqualityComparer { bool Equals(Object one, Object other); int GetHashCode(Object value); }
interface IEqualityComparer<in T> { bool Equals(T one, T other); int GetHashCode(T value); }
class Lazy<T> { T Value; }
class Task<T> { T Result; Task<T> ConfigureAwait(bool onContext); }
class ValueTask<T> : Task<T> { }
record KeyValuePair<K, V>(K Key, V Value);

interface IEnumerator { Object Current; bool MoveNext(); void Reset(); }
interface IEnumerable { IEnumerator GetEnumerator(); sealed IEnumerable<R> OfType<R>(); sealed IEnumerable<R> Cast<R>(); }
interface ICollection : IEnumerable { int Count; void CopyTo(dynamic array, int index); }
interface IList : ICollection {
    int Add(Object value);
    void Clear();
    bool Contains(Object value);
    int IndexOf(Object value);
    void Insert(int index, Object value);
    void Remove(Object value);
    void RemoveAt(int index);
}
interface IDictionary : ICollection {
    void Add(Object key, Object value);
    void Clear();
    bool Contains(Object key);
    IEnumerator GetEnumerator();
    void Remove(Object key);
}

interface IEnumerator<out T> : IEnumerator, IDisposable { T Current; }

// LINQ's extension methods are written as members that cannot be overridden.
interface IEnumerable<out T> : IEnumerable {
    IEnumerator<T> GetEnumerator();
    sealed IEnumerable<T> Where(Func<T, bool> test);
    sealed IEnumerable<R> Select<R>(Func<T, R> change);
    sealed IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
    sealed IEnumerable<T> OrderBy<K>(Func<T, K> key);
    sealed IEnumerable<T> OrderByDescending<K>(Func<T, K> key);
    sealed IEnumerable<T> ThenBy<K>(Func<T, K> key);
    sealed IEnumerable<IGrouping<T, K>> GroupBy<K>(Func<T, K> key);
    sealed IEnumerable<T> Distinct();
    sealed IEnumerable<T> Reverse();
    sealed IEnumerable<T> Skip(int count);
    sealed IEnumerable<T> Take(int count);
    sealed IEnumerable<T> Concat(IEnumerable<T> more);
    sealed IEnumerable<T> Except(IEnumerable<T> others);
    sealed IEnumerable<T> AsEnumerable();
    sealed List<T> ToList();
    sealed T[] ToArray();
    sealed T First(Func<T, bool> test = null);
    sealed T FirstOrDefault(Func<T, bool> test = null);
    sealed T Single(Func<T, bool> test = null);
    sealed T SingleOrDefault(Func<T, bool> test = null);
    sealed T Last(Func<T, bool> test = null);
    sealed T LastOrDefault(Func<T, bool> test = null);
    sealed T ElementAt(int index);
    sealed bool Any(Func<T, bool> test = null);
    sealed bool All(Func<T, bool> test);
    sealed R Sum<R>(Func<T, R> amount = null);
    sealed bool Contains(T value);
}

interface IGrouping<T, K> : IEnumerable<T> { K Key; }
interface IAsyncEnumerable<out T> { }
interface IReadOnlyCollection<out T> : IEnumerable<T> { int Count; }
interface IReadOnlyList<out T> : IReadOnlyCollection<T> { }
interface ICollection<T> : IEnumerable<T> {
    int Count;
    void Add(T item);
    void Clear();
    bool Contains(T item);
    void CopyTo(T[] array, int index);
    bool Remove(T item);
}
interface IList<T> : ICollection<T> { int IndexOf(T item); void Insert(int index, T item); void RemoveAt(int index); }
interface ISet<T> : ICollection<T> { bool Add(T item); }
class Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
class Collection<T> : IList<T>, IReadOnlyList<T> { }
class KeyedCollection<K, T> : Collection<T> { IDictionary<K, T> Dictionary; }
class ObservableCollection<T> : Collection<T> { }
class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T> { }
class ImmutableArray<T> : IList<T>, IReadOnlyList<T> { }
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> { }
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); }
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }

class List<T> : IList<T>, IReadOnlyList<T> {
    void AddRange(IEnumerable<T> items);
    T Find(Predicate<T> test);
    List<T> FindAll(Predicate<T> test);
    int RemoveAll(Predicate<T> test);
    void ForEach(Action<T> action);
    void Sort(Comparison<T> order = null);
}

interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
    ICollection<K> Keys;
    ICollection<V> Values;
    bool ContainsKey(K key);
    bool TryGetValue(K key, out V value);
    sealed V GetValueOrDefault(K key);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> {
    void Add(K key, V value);
    bool Remove(K key);
}
class Dictionary<K, V> : IDictionary<K, V> { }
class SortedDictionary<K, V> : IDictionary<K, V> { }
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Object value); }

// Entity Framework's queries.
interface IQueryable<out T> : IEnumerable<T> {
    IQueryable<T> Where(Func<T, bool> test);
    IQueryable<R> Select<R>(Func<T, R> change);
    IQueryable<T> Include<P>(Func<T, P> path);
    IQueryable<T> AsNoTracking();
    Task<List<T>> ToListAsync();
    Task<T> FirstAsync(Func<T, bool> test = null);
    Task<T> FirstOrDefaultAsync(Func<T, bool> test = null);
    Task<T> SingleAsync(Func<T, bool> test = null);
    Task<T> SingleOrDefaultAsync(Func<T, bool> test = null);
}
class DbSet<T> : IQueryable<T> { T Find(params Object[] keys); Task<T> FindAsync(params Object[] keys); }

// These hide a project's types of the same names.
class ControllerBase { ClaimsPrincipal User; HttpRequest Request; HttpResponse Response; IUrlHelper Url; }
class Controller : ControllerBase { }

// Containers of services, and Unity's of components.
interface IServiceProvider { T GetService<T>(); T GetRequiredService<T>(); }
interface IOptions<T> { T Value; }
class GameObject { T GetComponent<T>(); T AddComponent<T>(); }
class MonoBehaviour { GameObject gameObject; T GetComponent<T>(); T GetComponentInChildren<T>(); T GetComponentInParent<T>(); }

// Razor's helpers, whose lambdas take the view's model.
interface IHtmlHelper<T> {
    Object DisplayFor<R>(Func<T, R> member, params Object[] options);
    Object DisplayNameFor<R>(Func<T, R> member, params Object[] options);
    Object EditorFor<R>(Func<T, R> member, params Object[] options);
    Object LabelFor<R>(Func<T, R> member, params Object[] options);
    Object TextBoxFor<R>(Func<T, R> member, params Object[] options);
    Object TextAreaFor<R>(Func<T, R> member, params Object[] options);
    Object PasswordFor<R>(Func<T, R> member, params Object[] options);
    Object HiddenFor<R>(Func<T, R> member, params Object[] options);
    Object CheckBoxFor<R>(Func<T, R> member, params Object[] options);
    Object DropDownListFor<R>(Func<T, R> member, params Object[] options);
    Object ValidationMessageFor<R>(Func<T, R> member, params Object[] options);
}
