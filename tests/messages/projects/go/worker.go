package app

type Reload struct{ ID int }
type Quit struct{}
type Pause struct{}
type Op int

const (
	OpFlush Op = iota
	OpDrop
)

func sender(ch chan any)   { ch <- &Reload{ID: 1} }
func passer(q *Queue)      { m := Pause{}; q.Keep(m) }
func constant(ch chan Op)  { ch <- OpFlush }
func bystander(r *Reload) bool { var other Reload; return other == *r }

type Queue struct{}

func (q *Queue) Keep(m any) {}

func loop(ch chan any, ops chan Op) {
	switch m := (<-ch).(type) {
	case *Reload:
		reload(m.ID)
	case Quit, *Quit:
		quit()
	}
	if _, ok := (<-ch).(Pause); ok {
		pause()
	}
	switch <-ops {
	case OpFlush:
		flush()
	case OpDrop:
		quit()
	}
}

func reload(id int) {}
func quit()         {}
func pause()        {}
func flush()        {}
