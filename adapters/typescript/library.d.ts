// The standard library, as far as project values pass through it.
// Iterating a type gives its first argument, and indexing it gives its last.

declare class Iterable<T> {}

declare class Array<T> extends Iterable<T> {
  static from<U>(items: Iterable<U>): Array<U>;
  at(): T;
  pop(): T;
  shift(): T;
  slice(): Array<T>;
  splice(): Array<T>;
  concat(): Array<T>;
  reverse(): Array<T>;
  values(): Iterable<T>;
  entries(): Iterable<[number, T]>;
  sort(compare: (a: T, b: T) => number): Array<T>;
  find(test: (item: T) => boolean): T;
  findLast(test: (item: T) => boolean): T;
  findIndex(test: (item: T) => boolean): number;
  filter(test: (item: T) => boolean): Array<T>;
  some(test: (item: T) => boolean): boolean;
  every(test: (item: T) => boolean): boolean;
  forEach(visit: (item: T) => void): void;
  map<U>(change: (item: T) => U): Array<U>;
  flatMap<U>(change: (item: T) => Array<U>): Array<U>;
  reduce<U>(step: (sum: U, item: T) => U, start: U): U;
}

declare class Set<T> extends Iterable<T> {
  constructor(items: Iterable<T>);
  values(): Iterable<T>;
  forEach(visit: (item: T) => void): void;
}

declare class Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V;
  keys(): Iterable<K>;
  values(): Iterable<V>;
  entries(): Iterable<[K, V]>;
  forEach(visit: (value: V, key: K) => void): void;
}

declare class IteratorResult<T> {
  value: T;
}

declare class Generator<T> extends Iterable<T> {
  next(): IteratorResult<T>;
}

declare class Record<K, V> {}

// `new () => T`, and `value is T`.
declare class ClassOf<T> {}
declare class GuardOf<T> {}

// `await` is read as its operand, so a promise also has the members of its result.
declare class Promise<T> extends T {
  then<U>(next: (value: T) => U): Promise<U>;
  catch(): Promise<T>;
  finally(): Promise<T>;
}

type ReadonlyArray<T> = Array<T>;
type ArrayLike<T> = Array<T>;
type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type WeakMap<K, V> = Map<K, V>;
type IterableIterator<T> = Iterable<T>;
type AsyncIterable<T> = Iterable<T>;
type PromiseLike<T> = Promise<T>;
type Awaited<T> = T;
type NonNullable<T> = T;
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type Pick<T> = T;
type Omit<T> = T;

// What packages export. Only an import from the package leads to these.

declare class Context<T> {}
declare class RefObject<T> {
  current: T;
}
type MutableRefObject<T> = RefObject<T>;
declare function createContext<T>(initial: T): Context<T>;
declare function useContext<T>(context: Context<T>): T;
declare function useMemo<T>(make: () => T): T;
declare function useRef<T>(initial: T): RefObject<T>;
declare function useState<T>(initial: T): [T, unknown];

declare class Repository<T> {
  create(): T;
  find(): Promise<Array<T>>;
  findBy(): Promise<Array<T>>;
  findOne(): Promise<T>;
  findOneBy(): Promise<T>;
  findOneOrFail(): Promise<T>;
  findOneByOrFail(): Promise<T>;
  save(): Promise<T>;
}
declare function getRepository<T>(entity: T): Repository<T>;

declare class StoreApi<T> {
  getState(): T;
}
interface UseBoundStore<T> extends StoreApi<T> {
  <U>(selector: (state: T) => U): U | T;
}
declare function create<T>(initializer: () => T): UseBoundStore<T>;
declare function createStore<T>(initializer: () => T): StoreApi<T>;
