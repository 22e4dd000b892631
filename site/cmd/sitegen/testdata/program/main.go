// This program uses all that the build's rewriting could break: jumps, goroutines
// that wait, stacks that move, the collector, recovery, and at last a panic.
package main

import "runtime"

func deep(n int, kept *int) int {
	if n == 0 {
		runtime.GC()
		return *kept
	}
	return deep(n-1, new(*kept+n%3)) + *kept%2
}

func steps(n int) (count int) {
	for ; n != 1; count++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return count
}

func recovered(p *int) (caught bool) {
	defer func() { caught = recover() != nil }()
	return *p > 0
}

//go:noinline
func fails(list []int) int { return list[len(list)+2] }

func main() {
	results := make(chan int)
	go func() {
		results <- deep(3000, new(0))
		results <- steps(27)
	}()
	println(<-results, <-results, recovered(nil))
	fails([]int{1})
}
