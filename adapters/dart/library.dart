// The standard library: the types through which project values pass, and those that projects extend.
// Iterating or awaiting a type gives its first argument, and indexing it gives its last.

class Object {
  int hashCode;
  String toString();
  bool operator ==(Object other);
}

class String {
  int length;
  bool isEmpty;
  String trim();
  String toLowerCase();
  String toUpperCase();
  String substring(int start);
  String replaceAll(Object from, String to);
  List<String> split(Object at);
}

class Iterable<E> {
  E first;
  E last;
  E single;
  E firstOrNull;
  E lastOrNull;
  int length;
  E elementAt(int index);
  E firstWhere(bool Function(E) test);
  E lastWhere(bool Function(E) test);
  E singleWhere(bool Function(E) test);
  bool any(bool Function(E) test);
  bool every(bool Function(E) test);
  bool contains(Object value);
  void forEach(void Function(E) action);
  Iterable<E> where(bool Function(E) test);
  Iterable<E> skip(int count);
  Iterable<E> take(int count);
  Iterable<R> whereType<R>();
  Iterable<R> cast<R>();
  Iterable<R> map<R>(R Function(E) change);
  Iterable<R> expand<R>(Iterable<R> Function(E) change);
  List<E> toList();
  Set<E> toSet();
}

class List<E> extends Iterable<E> {
  Iterable<E> reversed;
  void add(E value);
  void sort(int Function(E, E) compare);
  void removeWhere(bool Function(E) test);
  E removeAt(int index);
  E removeLast();
  List<E> sublist(int start);
}

class Set<E> extends Iterable<E> {}

class Queue<E> extends Iterable<E> {
  E removeFirst();
}

class MapEntry<K, V> {
  K key;
  V value;
}

class Map<K, V> {
  Iterable<K> keys;
  Iterable<V> values;
  Iterable<MapEntry<K, V>> entries;
  V remove(Object key);
  V putIfAbsent(K key, V Function() make);
  void forEach(void Function(K, V) action);
}

class Future<T> {
  Future<R> then<R>(R Function(T) action);
}

class FutureOr<T> {}

class Completer<T> {
  Future<T> future;
}

class Stream<T> {
  Future<T> first;
  Object listen(void Function(T) action);
  Stream<T> where(bool Function(T) test);
  Stream<R> map<R>(R Function(T) change);
}

// Flutter's, through which a state reaches its widget.
class State<T> {
  T widget;
}
