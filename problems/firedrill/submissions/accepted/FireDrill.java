// Breadth-first search from all exits at once.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.StringTokenizer;

public class FireDrill {
  private static final int[][] STEPS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer sizes = new StringTokenizer(input.readLine());
    int rows = Integer.parseInt(sizes.nextToken());
    int columns = Integer.parseInt(sizes.nextToken());

    char[][] plan = new char[rows][];
    ArrayDeque<int[]> queue = new ArrayDeque<>();
    int people = 0;
    for (int row = 0; row < rows; row++) {
      plan[row] = input.readLine().toCharArray();
      for (int column = 0; column < columns; column++) {
        if (plan[row][column] == 'P') people++;
        if (plan[row][column] == 'X') queue.add(new int[] {row, column, 0});
      }
    }

    while (!queue.isEmpty()) {
      int[] here = queue.remove();
      for (int[] step : STEPS) {
        int row = here[0] + step[0];
        int column = here[1] + step[1];
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        if (plan[row][column] == '#' || plan[row][column] == 'X') continue;
        if (plan[row][column] == 'P' && --people == 0) {
          System.out.println(here[2] + 1);
          return;
        }
        plan[row][column] = '#';
        queue.add(new int[] {row, column, here[2] + 1});
      }
    }
    System.out.println("trapped");
  }
}
