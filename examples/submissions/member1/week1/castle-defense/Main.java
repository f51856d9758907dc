import java.util.Arrays;
import java.util.Scanner;

public class Main {
  static int rows;
  static int columns;
  static int reach;

  /** Looks outwards from the archer, left to right at each distance. Returns -1 for no enemy. */
  static int aim(int[] board, int wall, int archer) {
    for (int distance = 1; distance <= reach; distance++) {
      for (int column = 0; column < columns; column++) {
        int row = wall - distance + Math.abs(column - archer);
        if (row >= 0 && row < wall && board[row * columns + column] == 1) {
          return row * columns + column;
        }
      }
    }
    return -1;
  }

  static int play(int[] start, int... archers) {
    int[] board = Arrays.copyOf(start, start.length);
    int kills = 0;
    for (int wall = rows; wall > 0; wall--) {
      int[] targets = new int[archers.length];
      for (int i = 0; i < archers.length; i++) {
        targets[i] = aim(board, wall, archers[i]);
      }
      for (int target : targets) {
        if (target >= 0) {
          kills += board[target];
          board[target] = 0;
        }
      }
    }
    return kills;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    rows = in.nextInt();
    columns = in.nextInt();
    reach = in.nextInt();
    int[] board = new int[rows * columns];
    Arrays.setAll(board, i -> in.nextInt());
    int best = 0;
    for (int a = 0; a < columns; a++) {
      for (int b = a + 1; b < columns; b++) {
        for (int c = b + 1; c < columns; c++) {
          best = Math.max(best, play(board, a, b, c));
        }
      }
    }
    System.out.println(best);
  }
}
