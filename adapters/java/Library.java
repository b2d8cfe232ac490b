// The standard library: the types through which project values pass, and those that projects extend.
// Iterating a type gives its first argument, and indexing it gives its last.

class Object {
    String toString();
    boolean equals(Object other);
    int hashCode();
    Object clone();
    Class getClass();
}

class Array<T> { int length; }
class Class<T> { String getName(); String getSimpleName(); }

interface Comparable<T> { int compareTo(T other); }
interface Comparator<T> { int compare(T one, T other); }
interface Runnable { void run(); }
interface Callable<T> { T call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T one, U other); }
interface Predicate<T> { boolean test(T value); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T one, U other); }

interface CharSequence { int length(); char charAt(int index); }
interface Appendable {}

class String implements CharSequence, Comparable<String> {
    static String valueOf(Object value);
    static String format(String format, Object... values);
    Array<byte> getBytes(Object... charset);
    String trim();
    String substring(int... bounds);
    String toLowerCase(Object... locale);
    String toUpperCase(Object... locale);
    String replace(Object old, Object replacement);
    String replaceAll(String pattern, String replacement);
    Array<String> split(Object... pattern);
    Array<char> toCharArray();
    int indexOf(Object... wanted);
    boolean isEmpty();
}

class StringBuilder implements CharSequence, Appendable { StringBuilder append(Object... values); }

interface AutoCloseable {}
interface Closeable extends AutoCloseable {}
interface Flushable {}
class InputStream implements Closeable {}
class OutputStream implements Closeable, Flushable {}
class FilterInputStream extends InputStream { InputStream in; }
class BufferedInputStream extends FilterInputStream {}
class FilterOutputStream extends OutputStream { OutputStream out; }
class BufferedOutputStream extends FilterOutputStream {}
class PrintStream extends FilterOutputStream implements Appendable {}
class ByteArrayInputStream extends InputStream {}
class ByteArrayOutputStream extends OutputStream {}
class FileInputStream extends InputStream {}
class FileOutputStream extends OutputStream {}
class Reader implements Closeable {}
class FilterReader extends Reader { Reader in; }
class InputStreamReader extends Reader {}
class BufferedReader extends Reader {}
class StringReader extends Reader {}
class Writer implements Appendable, Closeable, Flushable {}
class StringWriter extends Writer {}
class FilterWriter extends Writer { Writer out; }
class PrintWriter extends Writer {}
class Thread implements Runnable {}

class Throwable { String getMessage(); Throwable getCause(); }
class Error extends Throwable {}
class AssertionError extends Error {}
class InternalError extends Error {}
class LinkageError extends Error {}
class NoClassDefFoundError extends Error {}
class OutOfMemoryError extends Error {}
class StackOverflowError extends Error {}
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class IOException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}

interface Iterator<T> { T next(); }
interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Iterable<T> { Iterator<T> iterator(); void forEach(Consumer<T> visit); }
interface Collection<T> extends Iterable<T> { int size(); Stream<T> stream(); boolean removeIf(Predicate<T> test); }
interface Set<T> extends Collection<T> {}
interface SortedSet<T> extends Set<T> { T first(); T last(); }
interface Queue<T> extends Collection<T> { T peek(); T poll(); T remove(); }

interface Deque<T> extends Queue<T> {
    T pop();
    T getFirst();
    T getLast();
    T peekFirst();
    T peekLast();
    T removeFirst();
    T removeLast();
    Iterator<T> descendingIterator();
}

interface List<T> extends Collection<T> {
    static <U> List<U> of(U... values);
    T get(int index);
    T remove(int index);
    List<T> subList(int from, int to);
    ListIterator<T> listIterator();
    void sort(Comparator<T> order);
}

class AbstractCollection<T> implements Collection<T> {}
class AbstractList<T> extends AbstractCollection<T> implements List<T> {}
class AbstractSet<T> extends AbstractCollection<T> implements Set<T> {}
class ArrayList<T> extends AbstractList<T> {}
class LinkedList<T> extends AbstractList<T> implements Deque<T> {}
class Vector<T> extends AbstractList<T> { T elementAt(int index); T firstElement(); T lastElement(); }
class Stack<T> extends Vector<T> { T peek(); T pop(); }
class ArrayDeque<T> extends AbstractCollection<T> implements Deque<T> {}
class HashSet<T> extends AbstractSet<T> {}
class LinkedHashSet<T> extends HashSet<T> {}
class TreeSet<T> extends AbstractSet<T> implements SortedSet<T> {}

interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); }
    V get(Object key);
    V getOrDefault(Object key, V fallback);
    V put(K key, V value);
    V remove(Object key);
    V computeIfAbsent(K key, Function<K, V> make);
    Set<K> keySet();
    Collection<V> values();
    Set<Entry<K, V>> entrySet();
    void forEach(BiConsumer<K, V> visit);
}

interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> {}
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V> {}
class Properties extends Hashtable<Object, Object> { String getProperty(String... key); }
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}

class Optional<T> {
    static <U> Optional<U> of(U value);
    static <U> Optional<U> ofNullable(U value);
    T get();
    T orElse(T fallback);
    T orElseThrow(Object... failure);
    void ifPresent(Consumer<T> visit);
    Optional<T> filter(Predicate<T> test);
    <R> Optional<R> map(Function<T, R> change);
}

interface Stream<T> {
    static <U> Stream<U> of(U... values);
    static <U> Stream<U> concat(Stream<U> first, Stream<U> second);
    <R> Stream<R> flatMap(Function<T, Stream<R>> change);
    Stream<T> peek(Consumer<T> visit);
    Stream<T> limit(long count);
    Stream<T> skip(long count);
    Optional<T> findAny();
    Optional<T> min(Comparator<T> order);
    Optional<T> max(Comparator<T> order);
    boolean noneMatch(Predicate<T> test);
    void mapToInt(Consumer<T> change);
    void mapToLong(Consumer<T> change);
    Stream<T> filter(Predicate<T> test);
    Stream<T> sorted(Comparator<T> order);
    Stream<T> distinct();
    <R> Stream<R> map(Function<T, R> change);
    Optional<T> findFirst();
    List<T> toList();
    boolean anyMatch(Predicate<T> test);
    boolean allMatch(Predicate<T> test);
    void forEach(Consumer<T> visit);
}

class ThreadLocal<T> { T get(); }
class AtomicReference<T> { T get(); }
class WeakReference<T> { T get(); }
class Objects { static <T> T requireNonNull(T value, Object... message); }
class Arrays { static <T> List<T> asList(T... values); static <T> Stream<T> stream(Array<T> values); }

// Spring Data. What `findAll` gives depends on its arguments.
interface Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); }
interface Page<T> extends Slice<T> { <R> Page<R> map(Function<T, R> change); }
interface ListOrPage<T> extends List<T>, Page<T> {}
