// Grows rings around the exits, one second at a time. Visited cells become walls.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type cell struct{ row, column int }

func main() {
	input := bufio.NewReader(os.Stdin)
	var rows, columns int
	fmt.Fscan(input, &rows, &columns)
	plan := make([][]byte, rows)
	var ring []cell
	people := 0
	for row := range plan {
		fmt.Fscan(input, &plan[row])
		for column, symbol := range plan[row] {
			if symbol == 'P' {
				people++
			} else if symbol == 'X' {
				ring = append(ring, cell{row, column})
				plan[row][column] = '#'
			}
		}
	}

	seconds := 0
	for ; people > 0 && len(ring) > 0; seconds++ {
		var wider []cell
		for _, here := range ring {
			for _, step := range [...]cell{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
				row, column := here.row+step.row, here.column+step.column
				if row < 0 || row >= rows || column < 0 || column >= columns || plan[row][column] == '#' {
					continue
				}
				if plan[row][column] == 'P' {
					people--
				}
				plan[row][column] = '#'
				wider = append(wider, cell{row, column})
			}
		}
		ring = wider
	}

	if people > 0 {
		fmt.Println("trapped")
	} else {
		fmt.Println(seconds)
	}
}
