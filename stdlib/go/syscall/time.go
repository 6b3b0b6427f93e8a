package syscall

// A Timespec is a time in seconds and nanoseconds.
type Timespec struct{ Sec, Nsec int64 }

// A Timeval is a time in seconds and microseconds.
type Timeval struct{ Sec, Usec int64 }

// NsecToTimespec splits a count of nanoseconds.
func NsecToTimespec(nsec int64) Timespec {
	if over := nsec % 1e9; over < 0 {
		return Timespec{nsec/1e9 - 1, over + 1e9}
	}
	return Timespec{nsec / 1e9, nsec % 1e9}
}

// NsecToTimeval splits a count of nanoseconds, rounding up.
func NsecToTimeval(nsec int64) Timeval {
	exact := NsecToTimespec(nsec + 999)
	return Timeval{exact.Sec, exact.Nsec / 1e3}
}

// TimespecToNsec returns ts in nanoseconds.
func TimespecToNsec(ts Timespec) int64 { return ts.Nano() }

// TimevalToNsec returns tv in nanoseconds.
func TimevalToNsec(tv Timeval) int64 { return tv.Nano() }

// Nano returns ts in nanoseconds.
func (ts *Timespec) Nano() int64 { return ts.Sec*1e9 + ts.Nsec }

// Unix returns the arguments that time.Unix takes.
func (ts *Timespec) Unix() (sec int64, nsec int64) { return ts.Sec, ts.Nsec }

// Nano returns tv in nanoseconds.
func (tv *Timeval) Nano() int64 { return tv.Sec*1e9 + tv.Usec*1e3 }

// Unix returns the arguments that time.Unix takes.
func (tv *Timeval) Unix() (sec int64, nsec int64) { return tv.Sec, tv.Usec * 1e3 }

func unixNow() int64

// Gettimeofday stores the current time in tv.
func Gettimeofday(tv *Timeval) error {
	*tv = NsecToTimeval(unixNow())
	return nil
}

// Nanosleep blocks the thread, unlike time.Sleep. If a signal cuts it short it fills leftover.
func Nanosleep(time *Timespec, leftover *Timespec) error {
	return status(Syscall(SYS_NANOSLEEP, address(time), address(leftover), 0))
}
