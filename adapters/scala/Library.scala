// The standard library: the types through which project values pass, and those that projects extend.
// Iterating a type gives its first argument.

class Any {
  def toString(): String
  def equals(other: Any): Boolean
  def hashCode(): Int
  // Every case class has it.
  def copy(changes: Any*): this.type
}

class String {
  def +(other: Any): String
  def length(): Int
  def trim(): String
  def substring(bounds: Int*): String
  def toLowerCase(): String
  def toUpperCase(): String
  def stripMargin(): String
  def format(values: Any*): String
  def split(separator: Any): Array[String]
  def toInt: Int
}

// What collections, options and futures have in common. Most of their methods give another of the same kind.
trait Iterable[A] {
  def map[B](change: A => B): Seq[B]
  def flatMap[B](change: A => Iterable[B]): Seq[B]
  def collect[B](change: A => B): Seq[B]
  def foreach(action: A => Any): Unit
  def filter(test: A => Boolean): this.type
  def filterNot(test: A => Boolean): this.type
  def takeWhile(test: A => Boolean): this.type
  def dropWhile(test: A => Boolean): this.type
  def sortBy(key: A => Any): this.type
  def partition(test: A => Boolean): (this.type, this.type)
  def groupBy[K](key: A => K): Map[K, Seq[A]]
  def find(test: A => Boolean): Option[A]
  def exists(test: A => Boolean): Boolean
  def forall(test: A => Boolean): Boolean
  def count(test: A => Boolean): Int
  def maxBy(key: A => Any): A
  def minBy(key: A => Any): A
  def foldLeft[B](start: B)(step: (B, A) => B): B
  def foldRight[B](start: B)(step: (A, B) => B): B
  def reduce(step: (A, A) => A): A
  def zip[B](others: Iterable[B]): Seq[(A, B)]
  def zipWithIndex: Seq[(A, Int)]
  def ++(more: Any): this.type
  def take(count: Int): this.type
  def drop(count: Int): this.type
  def head: A
  def last: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def tail: this.type
  def reverse: this.type
  def distinct: this.type
  def size: Int
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def contains(value: Any): Boolean
  def mkString(separators: String*): String
  def iterator: Iterator[A]
  def toList: List[A]
  def toSeq: Seq[A]
  def toVector: Vector[A]
  def toArray: Array[A]
  def toSet: Set[A]
}

trait Iterator[A] extends Iterable[A] { def next(): A }
trait Seq[A] extends Iterable[A] { def apply(index: Int): A; def length: Int; def :+(last: A): this.type }
trait IndexedSeq[A] extends Seq[A]
trait List[A] extends Seq[A] { def ::(first: A): List[A] }
trait Vector[A] extends IndexedSeq[A]
trait Array[A] extends IndexedSeq[A]
trait ArrayBuffer[A] extends IndexedSeq[A]
trait ListBuffer[A] extends Seq[A]
trait Set[A] extends Iterable[A]

trait Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, default: Any): V
  def getOrElseUpdate(key: K, default: Any): V
  def keys: Iterable[K]
  def values: Iterable[V]
}
trait HashMap[K, V] extends Map[K, V]

object Seq { def apply[A](values: A*): Seq[A]; def empty[A]: Seq[A] }
object List { def apply[A](values: A*): List[A]; def empty[A]: List[A] }
object Vector { def apply[A](values: A*): Vector[A]; def empty[A]: Vector[A] }
object Array { def apply[A](values: A*): Array[A] }
object ArrayBuffer { def apply[A](values: A*): ArrayBuffer[A]; def empty[A]: ArrayBuffer[A] }
object ListBuffer { def apply[A](values: A*): ListBuffer[A]; def empty[A]: ListBuffer[A] }
object Set { def apply[A](values: A*): Set[A]; def empty[A]: Set[A] }
object Map { def apply[K, V](entries: (K, V)*): Map[K, V]; def empty[K, V]: Map[K, V] }

trait Option[A] extends Iterable[A] {
  def map[B](change: A => B): Option[B]
  def flatMap[B](change: A => Option[B]): Option[B]
  def get: A
  def orNull: A
  def getOrElse(default: Any): A
  def orElse(other: Any): Option[A]
}
object Option { def apply[A](value: A): Option[A] }
case class Some[A](value: A) extends Option[A]

trait Try[A] extends Iterable[A] { def map[B](change: A => B): Try[B]; def get: A; def toOption: Option[A] }
object Try { def apply[A](value: A): Try[A] }
case class Success[A](value: A) extends Try[A]

trait Future[A] extends Iterable[A] { def map[B](change: A => B): Future[B]; def flatMap[B](change: A => Future[B]): Future[B] }
object Future { def apply[A](value: A): Future[A]; def successful[A](value: A): Future[A] }

trait Either[L, R] extends Iterable[R] { def map[B](change: R => B): Either[L, B]; def toOption: Option[R] }
case class Left[L, R](value: L) extends Either[L, R]
case class Right[L, R](value: R) extends Either[L, R]

def implicitly[A]: A
def summon[A]: A
