package neighbors

import "sync"

// A meter passes progress on to the caller, never twice at once or backwards.
type meter struct {
	mu       sync.Mutex
	report   func(fraction float64)
	done     float64
	reported float64
}

// advance counts another share of the work as done. Only finish reports 1.
func (m *meter) advance(share float64) {
	const step = 0.002
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.done += share; m.done >= m.reported+step && m.done < 1-step {
		m.reported = m.done
		m.report(m.done)
	}
}

// restart counts from nothing again, and is silent until it has caught up.
func (m *meter) restart() { m.done = 0 }

func (m *meter) finish() {
	if m.report != nil {
		m.report(1)
	}
}
