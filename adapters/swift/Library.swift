// The standard library: the types through which project values pass, and those that projects extend.
// Iterating a type gives its first argument, and indexing it gives its last.

class Sequence<Element> {
    var first: Element
    var last: Element
    var count: Int
    var isEmpty: Bool
    func first(where test: (Element) -> Bool) -> Element {}
    func last(where test: (Element) -> Bool) -> Element {}
    func firstIndex(where test: (Element) -> Bool) -> Int {}
    func contains(where test: (Element) -> Bool) -> Bool {}
    func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
    func removeAll(where test: (Element) -> Bool) {}
    func forEach(_ body: (Element) -> Void) {}
    func filter(_ test: (Element) -> Bool) -> [Element] {}
    func sorted(by order: (Element, Element) -> Bool) -> [Element] {}
    func enumerated() -> [Element] {}
    func reversed() -> [Element] {}
    func map<R>(_ change: (Element) -> R) -> [R] {}
    func compactMap<R>(_ change: (Element) -> R) -> [R] {}
    func removeFirst() -> Element {}
    func removeLast() -> Element {}
    func popLast() -> Element {}
    func joined(separator: String) -> String {}
}

class Collection<Element>: Sequence<Element> {}

class Array<Element>: Collection<Element> {
    func append(_ element: Element) {}
    func insert(_ element: Element, at index: Int) {}
    func remove(at index: Int) -> Element {}
}

class Set<Element>: Collection<Element> {
    func insert(_ element: Element) {}
}

class Dictionary<Key, Value> {
    var keys: [Key]
    var values: [Value]
    var count: Int
    func removeValue(forKey key: Key) -> Value {}
    func mapValues<R>(_ change: (Value) -> R) -> [Key: R] {}
}

class Result<Success, Failure> {
    func get() -> Success {}
}
