import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Keeps a list of the enemies in place of the board, and picks the archers as a bit mask. */
public class EnemyList {
  /** An enemy that started {@code height} rows above the castle. */
  private static final class Enemy {
    final int height;
    final int col;

    Enemy(int height, int col) {
      this.height = height;
      this.col = col;
    }

    int distance(int archer, int turn) {
      return height - turn + Math.abs(col - archer);
    }
  }

  private static Enemy aim(List<Enemy> enemies, int archer, int turn, int range) {
    Enemy best = null;
    for (Enemy enemy : enemies) {
      int distance = enemy.distance(archer, turn);
      if (enemy.height <= turn || distance > range) {
        continue;
      }
      if (best == null
          || distance < best.distance(archer, turn)
          || (distance == best.distance(archer, turn) && enemy.col < best.col)) {
        best = enemy;
      }
    }
    return best;
  }

  private static int countKills(List<Enemy> enemies, int archers, int rows, int range) {
    List<Enemy> alive = new ArrayList<>(enemies);
    for (int turn = 0; turn < rows; turn++) {
      List<Enemy> targets = new ArrayList<>();
      for (int rest = archers; rest != 0; rest &= rest - 1) {
        targets.add(aim(alive, Integer.numberOfTrailingZeros(rest), turn, range));
      }
      alive.removeAll(targets);
    }
    return enemies.size() - alive.size();
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    int rows = input.nextInt();
    int cols = input.nextInt();
    int range = input.nextInt();
    List<Enemy> enemies = new ArrayList<>();
    for (int height = rows; height >= 1; height--) {
      for (int col = 0; col < cols; col++) {
        if (input.nextInt() == 1) {
          enemies.add(new Enemy(height, col));
        }
      }
    }

    int best = 0;
    for (int archers = 0; archers < 1 << cols; archers++) {
      if (Integer.bitCount(archers) == 3) {
        best = Math.max(best, countKills(enemies, archers, rows, range));
      }
    }
    System.out.println(best);
  }
}
