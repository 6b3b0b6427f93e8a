package testing

import (
	"errors"
	"flag"
	"runtime"
	"strconv"
	"strings"
	"time"
)

var options struct {
	registered                         bool
	verbose, short, failFast, benchMem bool
	run, skip, bench, list             string
	count, parallel                    int
	timeout                            time.Duration
	benchTime                          budget
}

// A budget says how long a benchmark runs: for a time, or if count is set, that many times.
type budget struct {
	time  time.Duration
	count int
}

func (b *budget) String() string {
	if b.count > 0 {
		return strconv.Itoa(b.count) + "x"
	}
	return b.time.String()
}

func (b *budget) Set(text string) (err error) {
	*b = budget{}
	if digits, counted := strings.CutSuffix(text, "x"); counted {
		if b.count, err = strconv.Atoi(digits); err != nil || b.count <= 0 {
			return errors.New("invalid count")
		}
	} else if b.time, err = time.ParseDuration(text); err != nil || b.time <= 0 {
		return errors.New("invalid duration")
	}
	return nil
}

// Init adds the -test flags to package flag's command line. `minigo test` calls it for you.
func Init() {
	if options.registered {
		return
	}
	options.registered = true
	options.benchTime.time = time.Second
	flag.BoolVar(&options.verbose, "test.v", false, "print each test and its notes as it runs")
	flag.BoolVar(&options.short, "test.short", false, "ask long tests to do less")
	flag.BoolVar(&options.failFast, "test.failfast", false, "start no test after a failure")
	flag.BoolVar(&options.benchMem, "test.benchmem", false, "show what benchmarks allocate")
	flag.StringVar(&options.run, "test.run", "", "run the tests and examples that match `regexp`")
	flag.StringVar(&options.skip, "test.skip", "", "leave out those that match `regexp`")
	flag.StringVar(&options.bench, "test.bench", "", "run the benchmarks that match `regexp`")
	flag.StringVar(&options.list, "test.list", "", "only list the names that match `regexp`")
	flag.IntVar(&options.count, "test.count", 1, "run everything `n` times")
	flag.IntVar(&options.parallel, "test.parallel", runtime.GOMAXPROCS(0), "run up to `n` tests at once")
	flag.DurationVar(&options.timeout, "test.timeout", 0, "panic if the tests take longer than `d`")
	flag.Var(&options.benchTime, "test.benchtime", "run each benchmark for `d`, or N times if it is Nx")
}

func requireFlags(caller string) {
	if !options.registered {
		panic("testing: " + caller + " called before Init")
	}
	if !flag.Parsed() {
		panic("testing: " + caller + " called before Parse")
	}
}

// Short reports whether -short was given.
func Short() bool {
	requireFlags("Short")
	return options.short
}

// Verbose reports whether -v was given.
func Verbose() bool {
	requireFlags("Verbose")
	return options.verbose
}

// CoverMode returns "", which means that coverage is not measured. minigo never measures it.
func CoverMode() string { return "" }

// Coverage returns 0, as it does in Go when coverage is not measured.
func Coverage() float64 { return 0 }
