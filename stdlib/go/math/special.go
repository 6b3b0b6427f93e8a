package math

// Gamma extends the factorial: Gamma(n+1) is n!.
func Gamma(x float64) float64

// Lgamma returns the logarithm of the magnitude of Gamma(x), and its sign as -1 or +1.
func Lgamma(x float64) (lgamma float64, sign int)

// Erf is Gauss's error function.
func Erf(x float64) float64

// Erfc returns 1 - Erf(x), keeping its precision for large x.
func Erfc(x float64) float64

// Erfinv inverts Erf.
func Erfinv(x float64) float64

// Erfcinv inverts Erfc.
func Erfcinv(x float64) float64

// J0 is Jn of order 0.
func J0(x float64) float64

// J1 is Jn of order 1.
func J1(x float64) float64

// Jn is Bessel's function of the first kind and order n.
func Jn(n int, x float64) float64

// Y0 is Yn of order 0.
func Y0(x float64) float64

// Y1 is Yn of order 1.
func Y1(x float64) float64

// Yn is Bessel's function of the second kind and order n.
func Yn(n int, x float64) float64
