package poll

import "errors"

var (
	ErrFileClosed       error = errors.New("use of closed file")
	ErrNetClosed        error = errNetClosing{}
	ErrNoDeadline       error = errors.New("file type does not support deadline")
	ErrDeadlineExceeded error = &DeadlineExceededError{}
)

type errNetClosing struct{}

func (errNetClosing) Error() string   { return "use of closed network connection" }
func (errNetClosing) Timeout() bool   { return false }
func (errNetClosing) Temporary() bool { return false }

// DeadlineExceededError is the type of os.ErrDeadlineExceeded.
type DeadlineExceededError struct{}

func (*DeadlineExceededError) Error() string   { return "i/o timeout" }
func (*DeadlineExceededError) Timeout() bool   { return true }
func (*DeadlineExceededError) Temporary() bool { return true }
