// The standard library: the types through which project values pass, and those that projects extend.
// Iterating or awaiting a type gives its first argument, and indexing it gives its last.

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

interface IDisposable { void Dispose(); }
class Lazy<T> { T Value; }
class Task<T> { T Result; Task<T> ConfigureAwait(bool onContext); }
class ValueTask<T> : Task<T> { }
record KeyValuePair<K, V>(K Key, V Value);
interface IEnumerator<T> : IEnumerator, IDisposable { T Current; }

// LINQ's extension methods are written as members.
interface IEnumerable<T> : IEnumerable {
    IEnumerator<T> GetEnumerator();
    IEnumerable<T> Where(Func<T, bool> test);
    IEnumerable<R> Select<R>(Func<T, R> change);
    IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
    IEnumerable<R> OfType<R>();
    IEnumerable<R> Cast<R>();
    IEnumerable<T> OrderBy<K>(Func<T, K> key);
    IEnumerable<T> OrderByDescending<K>(Func<T, K> key);
    IEnumerable<T> ThenBy<K>(Func<T, K> key);
    IEnumerable<IGrouping<T, K>> GroupBy<K>(Func<T, K> key);
    IEnumerable<T> Distinct();
    IEnumerable<T> Reverse();
    IEnumerable<T> Skip(int count);
    IEnumerable<T> Take(int count);
    IEnumerable<T> Concat(IEnumerable<T> more);
    IEnumerable<T> Except(IEnumerable<T> others);
    IEnumerable<T> AsEnumerable();
    List<T> ToList();
    T[] ToArray();
    T First(Func<T, bool> test = null);
    T FirstOrDefault(Func<T, bool> test = null);
    T Single(Func<T, bool> test = null);
    T SingleOrDefault(Func<T, bool> test = null);
    T Last(Func<T, bool> test = null);
    T LastOrDefault(Func<T, bool> test = null);
    T ElementAt(int index);
    bool Any(Func<T, bool> test = null);
    bool All(Func<T, bool> test);
    R Sum<R>(Func<T, R> amount = null);
}

interface IGrouping<T, K> : IEnumerable<T> { K Key; }
interface IAsyncEnumerable<T> { }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count; }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { }
interface ICollection<T> : IEnumerable<T> { int Count; }
interface IList<T> : ICollection<T> { }
interface ISet<T> : ICollection<T> { }
class Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
class Span<T> { int Length; }
class ReadOnlySpan<T> { int Length; }
class Collection<T> : IList<T>, IReadOnlyList<T> { }
class ObservableCollection<T> : Collection<T> { }
class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T> { }
class ImmutableArray<T> : IList<T>, IReadOnlyList<T> { }
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> { }
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); }
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }

class List<T> : IList<T>, IReadOnlyList<T> {
    T Find(Predicate<T> test);
    List<T> FindAll(Predicate<T> test);
    int RemoveAll(Predicate<T> test);
    void ForEach(Action<T> action);
    void Sort(Comparison<T> order = null);
}

interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
    ICollection<K> Keys;
    ICollection<V> Values;
    V GetValueOrDefault(K key);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> { }
class Dictionary<K, V> : IDictionary<K, V> { }
class SortedDictionary<K, V> : IDictionary<K, V> { }
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Object value); }

// Entity Framework's queries.
interface IQueryable<T> : IEnumerable<T> {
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
