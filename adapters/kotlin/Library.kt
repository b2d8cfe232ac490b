// The standard library: the types through which project values pass, and those that projects extend.
// Iterating a type gives its first argument, and indexing it gives its last.

class Any {
    fun toString(): String
    fun equals(other: Any): Boolean
    fun hashCode(): Int
}
interface Comparable<T> {
    fun compareTo(other: T): Int
}
interface CharSequence {
    val length: Int
    fun isEmpty(): Boolean
}
class String : CharSequence, Comparable<String> {
    fun trim(): String
    fun substring(): String
    fun lowercase(): String
    fun uppercase(): String
    fun replace(): String
    fun split(): List<String>
    fun toInt(): Int
    fun toLong(): Long
    fun toFloat(): Float
    fun toDouble(): Double
    fun toByteArray(): ByteArray
}
open class Throwable {
    val message: String
    val cause: Throwable
}
open class Exception : Throwable
interface Runnable {
    fun run()
}
open class Thread : Runnable
interface AutoCloseable {
    fun close()
}
interface Closeable : AutoCloseable
interface Iterator<T> {
    fun next(): T
    fun hasNext(): Boolean
}
interface MutableIterator<T> : Iterator<T>
class AtomicReference<T>(value: T) {
    fun get(): T
    fun getAndSet(value: T): T
}
class ThreadLocal<T> {
    fun get(): T
}
interface Lazy<T> {
    val value: T
    fun getValue(): T
}
class WeakReference<T>(referent: T) {
    fun get(): T
}
class Pair<A, B>(val first: A, val second: B)
class Result<T> {
    fun getOrNull(): T
    fun getOrThrow(): T
    fun onSuccess(action: (T) -> Unit): Result<T>
}

interface Iterable<T> {
    fun iterator(): Iterator<T>
    fun first(test: (T) -> Any): T
    fun last(test: (T) -> Any): T
    fun single(test: (T) -> Any): T
    fun find(test: (T) -> Any): T
    fun firstOrNull(test: (T) -> Any): T
    fun lastOrNull(test: (T) -> Any): T
    fun singleOrNull(test: (T) -> Any): T
    fun maxByOrNull(test: (T) -> Any): T
    fun minByOrNull(test: (T) -> Any): T
    fun filter(test: (T) -> Any): List<T>
    fun filterNot(test: (T) -> Any): List<T>
    fun filterNotNull(test: (T) -> Any): List<T>
    fun sortedBy(test: (T) -> Any): List<T>
    fun sortedByDescending(test: (T) -> Any): List<T>
    fun distinctBy(test: (T) -> Any): List<T>
    fun onEach(test: (T) -> Any): List<T>
    fun any(test: (T) -> Any): Boolean
    fun all(test: (T) -> Any): Boolean
    fun none(test: (T) -> Any): Boolean
    fun forEach(action: (T) -> Any)
    fun count(action: (T) -> Any)
    fun sumOf(action: (T) -> Any)
    fun indexOfFirst(action: (T) -> Any)
    fun removeAll(action: (T) -> Any)
    fun associate(action: (T) -> Any)
    fun associateBy(action: (T) -> Any)
    fun groupBy(action: (T) -> Any)
    fun forEachIndexed(action: (Int, T) -> Any)
    fun joinToString(describe: (T) -> Any): String
    fun <R> map(change: (T) -> R): List<R>
    fun <R> mapNotNull(change: (T) -> R): List<R>
    fun <R> mapIndexed(change: (Int, T) -> R): List<R>
    fun <R> flatMap(change: (T) -> Iterable<R>): List<R>
    fun <R> filterIsInstance(): List<R>
    fun toList(): List<T>
    fun reversed(): List<T>
    fun take(): List<T>
    fun drop(): List<T>
    fun distinct(): List<T>
    fun toMutableList(): MutableList<T>
    fun toSet(): Set<T>
    fun toTypedArray(): Array<T>
    fun asSequence(): Sequence<T>
}
interface Sequence<T> : Iterable<T>
interface Collection<T> : Iterable<T> {
    val size: Int
    fun isEmpty(): Boolean
    fun contains(value: T): Boolean
}
interface List<T> : Collection<T> {
    fun get(index: Int): T
    fun getOrNull(index: Int): T
}
interface MutableList<T> : List<T> {
    fun add(value: T): Boolean
    fun remove(value: T): Boolean
    fun removeAt(index: Int): T
}
interface Set<T> : Collection<T>
interface MutableSet<T> : Set<T>
class ArrayList<T> : MutableList<T>
class LinkedList<T> : MutableList<T>
class HashSet<T> : MutableSet<T>
class Array<T> : Iterable<T> {
    val size: Int
    fun get(index: Int): T
}

class MapEntry<K, V>(val key: K, val value: V)
interface Map<K, V> : Iterable<MapEntry<K, V>> {
    val keys: Set<K>
    val values: Collection<V>
    val entries: Set<MapEntry<K, V>>
    fun get(key: K): V
    fun getValue(key: K): V
}
interface MutableMap<K, V> : Map<K, V> {
    fun put(key: K): V
    fun remove(key: K): V
    fun getOrPut(key: K): V
}
class HashMap<K, V> : MutableMap<K, V>
class LinkedHashMap<K, V> : MutableMap<K, V>
class ConcurrentHashMap<K, V> : MutableMap<K, V>

fun <T> listOf(vararg values: T): List<T>
fun <T> listOfNotNull(vararg values: T): List<T>
fun <T> emptyList(): List<T>
fun <T> mutableListOf(vararg values: T): MutableList<T>
fun <T> arrayListOf(vararg values: T): ArrayList<T>
fun <T> arrayOf(vararg values: T): Array<T>
fun <T> setOf(vararg values: T): Set<T>
fun <T> mutableSetOf(vararg values: T): MutableSet<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V>
fun <T> lazy(make: () -> T): Lazy<T>
fun <T> requireNotNull(value: T, message: () -> Any): T
fun <T> checkNotNull(value: T, message: () -> Any): T
fun <R> synchronized(lock: Any, block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <A, B> A.to(second: B): Pair<A, B>
