package syscall

// Flags for Open.
const (
	O_RDONLY    = 0x0
	O_WRONLY    = 0x1
	O_RDWR      = 0x2
	O_ACCMODE   = 0x3
	O_CREAT     = 0x40
	O_EXCL      = 0x80
	O_NOCTTY    = 0x100
	O_TRUNC     = 0x200
	O_APPEND    = 0x400
	O_NONBLOCK  = 0x800
	O_DSYNC     = 0x1000
	O_DIRECT    = 0x4000
	O_DIRECTORY = 0x10000
	O_NOFOLLOW  = 0x20000
	O_CLOEXEC   = 0x80000
	O_SYNC      = 0x101000
)

// The bits of Stat_t.Mode.
const (
	S_IFMT   = 0170000
	S_IFIFO  = 010000
	S_IFCHR  = 020000
	S_IFDIR  = 040000
	S_IFBLK  = 060000
	S_IFREG  = 0100000
	S_IFLNK  = 0120000
	S_IFSOCK = 0140000
	S_ISUID  = 04000
	S_ISGID  = 02000
	S_ISVTX  = 01000
	S_IRWXU  = 0700
	S_IRUSR  = 0400
	S_IWUSR  = 0200
	S_IXUSR  = 0100
)

// Commands and flags for descriptors, locks and terminals.
const (
	F_GETFD         = 0x1
	F_SETFD         = 0x2
	F_GETFL         = 0x3
	F_SETFL         = 0x4
	F_DUPFD_CLOEXEC = 0x406
	FD_CLOEXEC      = 0x1
	LOCK_SH         = 0x1
	LOCK_EX         = 0x2
	LOCK_NB         = 0x4
	LOCK_UN         = 0x8
	TCGETS          = 0x5401
	TIOCGWINSZ      = 0x5413
)

// Protections and flags for Mmap.
const (
	PROT_NONE     = 0x0
	PROT_READ     = 0x1
	PROT_WRITE    = 0x2
	PROT_EXEC     = 0x4
	MAP_SHARED    = 0x1
	MAP_PRIVATE   = 0x2
	MAP_ANON      = 0x20
	MAP_ANONYMOUS = 0x20
)

// Selectors for Getrlimit, Getrusage and Wait4.
const (
	RLIMIT_CPU      = 0
	RLIMIT_FSIZE    = 1
	RLIMIT_DATA     = 2
	RLIMIT_STACK    = 3
	RLIMIT_CORE     = 4
	RLIMIT_NOFILE   = 7
	RLIMIT_AS       = 9
	RUSAGE_SELF     = 0
	RUSAGE_CHILDREN = -1
	RUSAGE_THREAD   = 1
	WNOHANG         = 1
	WUNTRACED       = 2
)

// Families, types, options and directions of sockets.
const (
	AF_UNSPEC      = 0x0
	AF_UNIX        = 0x1
	AF_LOCAL       = 0x1
	AF_INET        = 0x2
	AF_INET6       = 0xa
	SOCK_STREAM    = 0x1
	SOCK_DGRAM     = 0x2
	SOCK_SEQPACKET = 0x5
	SOCK_NONBLOCK  = 0x800
	SOCK_CLOEXEC   = 0x80000
	SOMAXCONN      = 0x80
	SOL_SOCKET     = 0x1
	SO_REUSEADDR   = 0x2
	SO_TYPE        = 0x3
	SO_ERROR       = 0x4
	SO_BROADCAST   = 0x6
	SO_SNDBUF      = 0x7
	SO_RCVBUF      = 0x8
	SO_KEEPALIVE   = 0x9
	SO_LINGER      = 0xd
	IPPROTO_IP     = 0x0
	IPPROTO_TCP    = 0x6
	IPPROTO_UDP    = 0x11
	IPPROTO_IPV6   = 0x29
	IPV6_V6ONLY    = 0x1a
	TCP_NODELAY    = 0x1
	TCP_KEEPIDLE   = 0x4
	TCP_KEEPINTVL  = 0x5
	SHUT_RD        = 0x0
	SHUT_WR        = 0x1
	SHUT_RDWR      = 0x2
)
