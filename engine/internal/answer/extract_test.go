package answer

import (
	"strings"
	"testing"
)

// solutions has a solution, an arrow and its answer on each line. ¶ is a line end.
const solutions = `
\boxed{1}, no: $\boxed{\frac{a}{b}}$ in 3 steps ⇒ \frac{a}{b}
\boxed {\{1, 2\}} ⇒ \{1, 2\}
It is $\boxed 2$. ⇒ 2
\fbox{5} ⇒ 5
答案是８５。 ⇒ 85
Fill in $3 + \boxed{\phantom{2}} = 7$. It is 4. ⇒ 4
Put it in \boxed{}. So 12. ⇒ 12
$\boxed{2}$, $\boxed{6}$, and $\boxed{9}$. ⇒ 2, 6, 9
\[\boxed{2} \quad \text{or} \quad \boxed{3}\] ⇒ 2, 3
$x = \boxed{2}$ and $y = \boxed{2}$ ⇒ x = 2, y = 2
\boxed{5} apples or \boxed{6} apples ⇒ 5, 6
\boxed{0.5} or \boxed{\frac12} ⇒ 0.5
First \boxed{3}. Then \boxed{4}. ⇒ 4
\boxed{12}. Wait, that is wrong. The final answer is 14. ⇒ 14
$\boxed{\frac13}$, so the answer is approximately 0.33. ⇒ \frac13
$\boxed{7}$. The answer is correct, as 7 + 1 = 8. ⇒ 7
\boxed{7}. This answer is 2 more than before. ⇒ 7
<think>\boxed{3}</think> It is 4. ⇒ 4
The answer is 18.¶¶Question: How many?¶The answer is 7. ⇒ 18
She has <<9*2=18>>18.¶#### 18¶That covers all 7 days. ⇒ 18
#### 1,250 dollars in 3 days ⇒ 1,250 dollars
#### 1. Add¶2 + 3 = 5¶#### 2. Double¶So she has 10. ⇒ 10
#### Step 2¶She has 10 left. ⇒ 10
#### Final Answer¶42 ⇒ 42
The answer is 18 because 9 * 2 is more than 7. ⇒ 18
The answer is 3 + 4 = 7. ⇒ 7
The answer is $2\sqrt{3}$. ⇒ 2\sqrt{3}
The answer is 2\sqrt{3}. ⇒ 2\sqrt{3}
The answer is 2 sqrt(3). ⇒ 2 sqrt(3)
The answer is 2 \pi. ⇒ 2 \pi
The answer is 3 1/2. ⇒ 3 1/2
The answer is x^2 + 1. ⇒ x^2 + 1
The answer is $x^2+y^2=25$. ⇒ x^2+y^2=25
The answer is (1, 2). ⇒ (1, 2)
The answer is 5 or 6. ⇒ 5 or 6
The answer is (B). ⇒ (B)
The answer is (B) 12. ⇒ (B) 12
The correct answer is option C because it fits. ⇒ C
Answer: A ⇒ A
Answer: A total of 18 eggs. ⇒ 18
Answer: 16 - 3 = 13 remain.¶She sells them for 26. ⇒ 26
Answer: 18¶Explanation: 9 * 2, for 7 days. ⇒ 18
**Final Answer:**¶¶\[ 81 \] ⇒ 81
Final Answer: The final answer is $-4$. I hope it is correct. ⇒ -4
Speeds are 3 and 4. The answer is Evelyn. ⇒ Evelyn
So x = 5. The answer is correct. ⇒ 5
<answer>42</answer> ⇒ 42
The answer is 5 m. ⇒ 5 m
The answer is 4:30 p.m. ⇒ 4:30 p.m.
The answer is $5 million. ⇒ 5 million
The answer is 2**3. ⇒ 2^3
The answer is x**2 + 2**(n - 1). ⇒ x^2 + 2^(n - 1)
**The answer is y**3 - 2**. ⇒ y^3 - 2
The answer is **12**-year terms. ⇒ 12
答案是−42。 ⇒ −42
所以一共有18个苹果。 ⇒ 18
It costs $1,250.50. ⇒ 1,250.50
Each is $5, so two are $10. ⇒ 10
His balance ends at -$15. ⇒ -15
She earns 9 eggs * $2 = $18 a day. ⇒ 18
So 3 x 4 = 12 ⇒ 12
She earns $18/day. ⇒ 18
He runs 3 times a week. ⇒ 3
He is a 10-year-old. ⇒ 10
Total:¶- 18 apples. ⇒ 18
The area is 15 cm^2. ⇒ 15
So x = -3/4. ⇒ -3/4
So $-\dfrac{3}{4}$. ⇒ -\dfrac{3}{4}
So it is $\frac{\pi}{3}$. ⇒ \frac{\pi}{3}
So it is 2^{10}. ⇒ 2^{10}
So 5 is the value of $x$. ⇒ 5
\[ 2 + 3 = 5 \] ⇒ 5
\begin{align*} y &= 2 + 3 \\ &= 5 \end{align*} ⇒ 5
10-3 ⇒ 10-3
about .5 ⇒ .5
The roots are 2, 6 and 9. ⇒ 2, 6 and 9
So x = 2 or x = 3. ⇒ x = 2 or x = 3
After day 3, 18 are left. ⇒ 18
2 + 3 = 5 and 5 + 4 = 9. ⇒ 9
She has 18 (after lunch). ⇒ 18
She has 18 apples ⇒ 18
It rose 25%. ⇒ 25%
She has 20. She eats 2.¶A: 18 ⇒ 18
So 18 remain.¶¶I hope this helps! ⇒ 18
No idea. ⇒
The answer is not 5. ⇒
It is the square root of 3. ⇒
It is 3 apples + 4. ⇒
\boxed{7} or \boxed{\frac{1 ⇒ cut
<think>So \boxed{7}, but ⇒ cut
We add 12 and ⇒ cut
So 3 + 4 = ⇒ cut
She has 18. The answer is ⇒ cut
The answer is 3 + ⇒ cut
The answer is $\frac{1 ⇒ cut
We get 5. Then \[ 5 + 7 ⇒ cut
She has 20. Then we multiply it by 2 ⇒ cut
She has 20 apples. Next, we need to find ⇒ cut
She has 20 apples, which gives: ⇒ cut
`

func TestFindTakesTheWholeAnswerOrNone(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(solutions)) {
		solution, want, _ := strings.Cut(line, " ⇒")
		found := Find(strings.ReplaceAll(solution, "¶", "\n"))
		got := strings.TrimSpace(found.Text + " " + found.Unit)
		if found.Cut {
			got += "cut"
		}
		if got != strings.TrimSpace(want) {
			t.Errorf("%s gives %q, want %s", solution, got, want)
		}
	}
}

func TestAReferenceMayBeAWholeSolution(t *testing.T) {
	for reference, want := range map[string]string{"9 * 2\n#### 18": "18", `So $\boxed{2}$ and $\boxed{3}$.`: "2, 3", " x + 1 ": "x + 1"} {
		if got := Reference(reference); got != want {
			t.Errorf("%q gives %q, want %q", reference, got, want)
		}
	}
}
