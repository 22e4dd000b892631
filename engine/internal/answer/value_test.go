package answer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/rng"
)

// spellings has one value to a line, in spellings that " | " separates.
const spellings = `
1250 | \$1,250.00 | 1{,}250 | 1,\!250 | 1\,250 | 1 250 | x = 1250 | +1250. | 1.25e3 | 1.25 \times 10^3 | **1250** | 1250 \text{ dollars} | 01250
18 | \mathbf{18} | \textbf{18} | \text{18} | 18 eggs | \boxed{18} | 9 \cdot 2 = 18 | m+n = 18 | $18$ | 18个
\frac{14}{3} | 14/3 | \dfrac{14}{3} | \frac{14}3 | 4\frac23 | 4 2/3 | 4⅔ | 4.\overline{6} | {14 \over 3} | \frac{28}{6} | \frac{14}{3} \approx 4.67
-\frac12 | \frac{-1}{2} | −1/2 | -.5 | -0.50 | \frac{1}{-2} | -2^{-1} | -2^-1 | -2**-1 | -2**(-1)
\frac13 | 0.\overline3 | 0.3\overline{33}
0.3333333333333333
0.3
-1\frac12 | -1.5
0 | -0.0 | \sqrt2\sqrt2-2 | \ln 1 | zero
8 | 2^3 | 2**3 | 2 ** 3 | **2**3** | 64**(1/2) | 64**0.5 | x = **8** | 2³ | \sqrt{64} | \sqrt[3]{512} | 4^{3/2} | \log_2 256 | eight
-2 | \sqrt[3]{-8}
120 | 5! | \binom{10}{3} | {10 \choose 3}
5!!
1024 | 2^10 | 2^{10} | 2¹⁰
2^{2004} | 4^{1002}
2^{2004}+1 | 2^{2004} + 1
2^{2004}-1
100000000000000000001
100000000000000000000 | 10^{20}
0.00001 | 1e-05 | 10^{-5}
2e-1 | -1+2e
5000000 | 5 \text{ million} | \$5 million
3\sqrt{13} | \sqrt{117} | 3 \sqrt {13} | 3*sqrt(13) | 3√13 | \frac{39}{\sqrt{13}}
1+\sqrt2 | \sqrt{3+2\sqrt2} | \frac{1}{\sqrt2-1}
\sqrt2 | 2^{0.5} | \sqrt[4]{4}
1.4142135623730951
\pi | pi | π
3.141592653589793
\frac{3\pi}{4} | 3\pi/4 | \frac34\pi | 0.75 \pi | 3pi/4
6+9i | 9i+6 | 3(2+3i) | 6+9\mathrm{i} | 6+\sqrt{-81}
6-9i
x^2+1 | x**2 + 1 | (x + 1)**2 - 2*x | 1+x^{2} | (x+i)(x-i) | f(x) = x^2+1
x | \frac{2x}{2} | \text{x}
X
\sqrt{x^2}
|x| | \left|x\right|
2\sqrt{x} | \sqrt{4x}
2^{n+1} | 2**(n + 1) | 2*2**n | 2\cdot2^n
4abcd | 4 abcd | 4dcba
4
4t | 4 t
\frac{x+1}{x-1} | 1+\frac{2}{x-1}
\cot x | \frac{\cos x}{\sin x} | \cot(x)
\sin 2x
2\sin x
\sin^{-1} x
\csc x
\sin 30^\circ
\sin 30
y=2x+3 | y = 3+2x | 2x-y+3=0
5x-7y+11z+4=0 | -5x+7y-11z=4
x+y=7
7
x^2+y^2=25 | 25 = y^2+x^2
25
B | (B) | \text{(B)} | \textbf{(B) } 13 | (b) | B) | \text{B} | Option B | B. 13
C | (C) 13
east | \text{East} | EAST.
seat
no solution | \text{No solution}
90^\circ | 90^{\circ} | 90° | 90 \text{ degrees}
90 \text{ radians}
15\mbox{ cm}^2 | 15 \text{ square centimeters} | 15 cm^2 | 15\,\mathrm{cm^2}
15 cm | 15cm | \text{15 cm}
15 \text{ m} | 15 m | 15 metres
15 \text{ or more}
15 \text{ squared}
\text{4:30 p.m.} | 4:30 \text{ p.m.} | 4:30 PM | 4:30pm | 04:30\,\text{P.M.}
4:30 a.m.
2:15
52_8 | 52_{8}
52_7
42
11^{\text{th}} | 11
35\% | 35 \text{ percent} | 35%
0.35\%
1,-2 | -2, 1 | \{1,-2\} | 1 \text{ and } -2 | x=1 \text{ or } x=-2 | x_1=-2, x_2=1
1,1,-2
3, 5, 7 | 3,5,7 | 7, 5, and 3
357
1\pm\sqrt{19} | 1-\sqrt{19}, 1+\sqrt{19} | x = \frac{2 \pm 2\sqrt{19}}{2}
1+\sqrt{19}
\{1\pm\sqrt5,-2\} | -2, 1+\sqrt5, 1-\sqrt5
123,456 | 123456
456,123
(1,2) | \left( 1, 2 \right) | (x,y)=(1,2) | x=1, y=2 | y=2, x=1 | \begin{pmatrix}1\\2\end{pmatrix} | （1，2）
(2,1) | x=2, y=1
(1,234) | (1, 234)
1234
[0,1) | 0 \le x < 1 | 1 > x \geq 0 | x \in [0,1)
[0,1]
(3,\infty) | x>3 | 3<x | (3, +\infty)
[3,\infty) | x >= 3
(-\infty,3)
(-\infty,0)\cup(2,\infty) | (2,\infty) \cup (-\infty,0) | x<0 \text{ or } x>2
x<0 \text{ and } x>2
\begin{pmatrix}1&2\\3&4\end{pmatrix} | \begin{bmatrix} 1 & 4/2 \\ 3 & 4 \\ \end{bmatrix} | \left(\begin{array}{cc}1&2\\3&4\end{array}\right)
\begin{pmatrix}1&3\\2&4\end{pmatrix}
\begin{pmatrix}1&2&3&4\end{pmatrix}
\begin{vmatrix}1&2\\3&4\end{vmatrix}
1/2x
\frac{x}{2}
\frac{1}{2x}
1/0
2/0
\emptyset | \varnothing
\unknown{1} | \unknown{1}
\unknown{2}
`

func TestAnAnswerEqualsItsSpellingsAndNoOther(t *testing.T) {
	type spelling struct {
		line    int
		written string
		Value
	}
	var all []spelling
	for line, group := range strings.Split(strings.TrimSpace(spellings), "\n") {
		for written := range strings.SplitSeq(group, " | ") {
			all = append(all, spelling{line, written, Parse(written)})
		}
	}
	for i, a := range all {
		first := i == 0 || all[i-1].line != a.line
		for _, b := range all {
			if same := Same(a.Value, b.Value); same && a.line != b.line || !same && a.line == b.line && first {
				t.Errorf("%s and %s: same is %v", a.written, b.written, same)
			}
		}
	}
}

func TestAUnitOrANameMayBeLeftOut(t *testing.T) {
	for _, pair := range [][2]string{
		{`25\%`, "25"}, {`25\%`, "0.25"}, {`25\%`, `\frac14`}, {"52_8", "52"}, {`\text{(B) } 12`, "12"}, {"y=2x+3", "2x+3"},
		{"120,240", "240, 120"}, {"4:30 p.m.", "4:30"}, {`100\text{ square units}`, "100 cm^2"}, {`20^\circ\text{C}`, "20"},
		{`60 \text{ mph}`, "60 miles per hour"}, {`5 \text{ m/s}`, "5"},
	} {
		if !Same(Parse(pair[0]), Parse(pair[1])) {
			t.Errorf("%s is not %s", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{{"x=5", "y=5"}, {"1,000", "0, 1"}, {`25\%`, "2500"}, {"", ""}, {`5\text{ million}`, "5"}, {`2\text{x}`, "2"}} {
		if Same(Parse(pair[0]), Parse(pair[1])) {
			t.Errorf("%s is %s", pair[0], pair[1])
		}
	}
}

func TestVotesPoolByValueAndNotThroughABareNumber(t *testing.T) {
	got := Groups([]string{"0.5", "5", `\frac12`, "5 cm", `5\text{ m}`, "1/2", "5"})
	if want := []int{0, 1, 0, 1, 4, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// respell writes one of several kinds of answer, made of a, b and c, in a random
// way. No two triples give the same value.
func respell(r *rng.Stream, kind, a, b, c int) string {
	k := 2 + r.IntN(7)
	forms := [][]string{
		{"%[1]d%03[2]d", "%[1]d,%03[2]d", `%[1]d{,}%03[2]d.00`, `\$%[1]d,\!%03[2]d`, `%[1]d\times10^3+%[2]d`, `\frac{%[4]d(1000\cdot%[1]d+%[2]d)}{%[4]d}`},
		{`%[1]d\frac{%[2]d}{1009}`, `%[1]d %[2]d/1009`, `\dfrac{%[1]d\cdot1009+%[2]d}{1009}`, `%[1]d+\tfrac{%[2]d\cdot%[4]d}{1009\cdot%[4]d}`},
		{`%[1]d+%[2]d\sqrt{7}`, `\sqrt{7\cdot%[2]d^2}+%[1]d`, `\frac{%[1]d\sqrt7+7\cdot%[2]d}{\sqrt 7}`, `%[1]d + %[2]d*sqrt(7)`},
		{`%[1]d\pi-%[2]di`, `-%[2]d i+%[1]d \pi`, `\frac{%[2]d}{i}+%[1]dπ`},
		{`%[1]dx^2-%[2]dx+%[3]d`, `%[3]d+x(%[1]dx-%[2]d)`, `\frac{%[1]d x^{3}-%[2]d x^2+%[3]dx}{x}`},
		{`(%[1]d,-%[2]d,%[3]d)`, `\left( %[1]d.0, -%[2]d, \frac{%[3]d}{1} \right)`, `\begin{pmatrix}%[1]d\\-%[2]d\\%[3]d\end{pmatrix}`},
		{`%[1]d, -%[2]d`, `-%[2]d \text{ and } %[1]d`, `\{-%[2]d,%[1]d\}`, `x=%[1]d \text{ or } x=-%[2]d`},
		{`(-%[1]d,%[2]d]`, `-%[1]d<x\le%[2]d`, `x\in\left(-%[1]d, %[2]d\right]`},
		{`%[1]d^{%[2]d}\cdot1009^{%[1]d}`, `1009^%[1]d \times %[1]d^%[2]d`},
	}[kind]
	written, _, _ := strings.Cut(fmt.Sprintf(forms[r.IntN(len(forms))], a, b, c, k), "%!")
	return fmt.Sprintf([]string{`So \boxed{%s}.`, `The answer is $%s$.`, `Final answer: \( %s \)`, `\[\boxed{\displaystyle %s}\]`}[r.IntN(4)], written)
}

func TestAnAnswerEqualsItsRespellingsAndNeverAChangedValue(t *testing.T) {
	for seed := range 2000 {
		r := rng.Keyed("respell", int64(seed))
		kind, a, b, c := r.IntN(9), 2+r.IntN(900), 1+r.IntN(900), r.IntN(900)
		one, again := respell(r, kind, a, b, c), respell(r, kind, a, b, c)
		changed := []string{respell(r, kind, a+1, b, c), respell(r, kind, a, b+1+r.IntN(9), c), respell(r, (kind+1)%9, a, b, c)}
		value := Parse(Find(one).Whole())
		if !Same(value, Parse(Find(again).Whole())) {
			t.Errorf("%s differs from %s", one, again)
		}
		for _, other := range changed {
			if Same(value, Parse(Find(other).Whole())) {
				t.Errorf("%s equals %s", one, other)
			}
		}
	}
}

// scraps are what broken solutions are made of.
const scraps = `\frac { } ^ _ ( ) [ ] \{ \} 1 0 999999 . , x e i B - + / = < \le \pm \sqrt \text{ cm \boxed{ $ \[ \( \begin{pmatrix} ` +
	`\end{pmatrix} & \\ ! % ° \overline{ \log \sin \cup : #### answer is or and million \over ² ½ 万 \ ** a \$ \approx \binom`

func TestAnyScrapsAreReadAndEqualThemselves(t *testing.T) {
	pieces := append(strings.Fields(scraps), " ", " ", " ", "\n", "\xff")
	for seed := range 20_000 {
		r, s := rng.Keyed("scraps", int64(seed)), ""
		for range 1 + r.IntN(10) {
			s += pieces[r.IntN(len(pieces))]
		}
		for _, written := range []string{s, Find(s).Whole(), Reference(s)} {
			if v := Parse(written); !v.Empty() && !Same(v, Parse(written)) {
				t.Errorf("%q differs from itself", written)
			}
		}
	}
}

func TestHugeAndDeepAnswersAreComparedAsText(t *testing.T) {
	for _, s := range []string{
		`9^{9^{9^9}}`, `e^{e^{99}}`, `999999!`, strings.Repeat("(", 400) + "1" + strings.Repeat(")", 400), strings.Repeat(`\sqrt{`, 1e5),
		strings.Repeat(`\boxed{`, 2e3), strings.Repeat("(", 2e4), strings.Repeat("the answer is ", 2e4), strings.Repeat("1, ", 2e4), strings.Repeat(`\(`, 1e5),
	} {
		if Same(Parse(s), Parse(s+"+1")) || !Same(Parse(s), Parse(s)) || len(Find(s).Text) > len(s) {
			t.Errorf("%.40s is misread", s)
		}
	}
}
