// The standard library: its containers, and the interfaces that projects most often implement.
// Indexing a type gives its last argument. `rangeKey` gives what the first variable of a `range` loop takes.

package library

type slice[T any] struct{}
type hashmap[K any, V any] struct{}
type channel[T any] struct{}
type Seq[V any] struct{}
type Seq2[K any, V any] struct{}

func (hashmap[K, V]) rangeKey() K
func (channel[T]) rangeKey() T
func (Seq[V]) rangeKey() V
func (Seq2[K, V]) rangeKey() K

type error interface{ Error() string }
type Stringer interface{ String() string }
type GoStringer interface{ GoString() string }
type Reader interface{ Read(p []byte) (int, error) }
type Writer interface{ Write(p []byte) (int, error) }
type Closer interface{ Close() error }
type Seeker interface{ Seek(offset int64, whence int) (int64, error) }
type ReaderAt interface{ ReadAt(p []byte, offset int64) (int, error) }
type WriterTo interface{ WriteTo(w Writer) (int64, error) }
type ReaderFrom interface{ ReadFrom(r Reader) (int64, error) }
type ByteReader interface{ ReadByte() (byte, error) }
type ByteWriter interface{ WriteByte(c byte) error }
type RuneReader interface{ ReadRune() (rune, int, error) }
type StringWriter interface{ WriteString(s string) (int, error) }
type TextMarshaler interface{ MarshalText() ([]byte, error) }
type TextUnmarshaler interface{ UnmarshalText(text []byte) error }
type BinaryMarshaler interface{ MarshalBinary() ([]byte, error) }
type BinaryUnmarshaler interface{ UnmarshalBinary(data []byte) error }

type ReadCloser interface {
	Reader
	Closer
}

type WriteCloser interface {
	Writer
	Closer
}

type ReadWriter interface {
	Reader
	Writer
}

type ReadWriteCloser interface {
	Reader
	Writer
	Closer
}

type Interface interface {
	Len() int
	Less(i, j int) bool
	Swap(i, j int)
}

type Context interface {
	Done() <-chan struct{}
	Err() error
	Value(key any) any
}

// The packages `os` and `io/fs` have these under the same names.

type FileInfo interface {
	Name() string
	Size() int64
	Mode() FileMode
	ModTime() Time
	IsDir() bool
	Sys() any
}

type DirEntry interface {
	Name() string
	IsDir() bool
	Type() FileMode
	Info() (FileInfo, error)
}

// What structs often embed, and which gives them no method of the interfaces above.

type Mutex struct{}
type RWMutex struct{}
type WaitGroup struct{}
type Once struct{}
