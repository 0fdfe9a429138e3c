import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.apache.hadoop.hbase.util.Bytes;

/** Prints what HBase's own class makes of some values, as lines of a name and hex. */
public class JavaBytes {
  static void print(String name, byte[] bytes) {
    System.out.println(name + " " + Bytes.toHex(bytes));
  }

  public static void main(String[] args) {
    print("text", Bytes.toBytes("Zo\u00eb \ud83c\udf0a"));
    print("yes", Bytes.toBytes(true));
    print("no", Bytes.toBytes(false));
    print("tiny", new byte[] {-128});
    print("small", Bytes.toBytes((short) -2));
    print("whole", Bytes.toBytes(Integer.MAX_VALUE));
    print("big", Bytes.toBytes(Long.MIN_VALUE + 1));
    print("single", Bytes.toBytes(1.5f));
    print("twice", Bytes.toBytes(-0.1));
    print("price", Bytes.toBytes(new BigDecimal("1.28")));
    print("debt", Bytes.toBytes(new BigDecimal("-1.28")));
    print("zero", Bytes.toBytes(new BigDecimal("0.00")));
    print("huge", Bytes.toBytes(new BigDecimal("-123456789012345678901234567890.12")));
    print("moment", Bytes.toBytes(Instant.parse("1969-12-31T23:59:58.123Z").toEpochMilli()));
    print("birthday", Bytes.toBytes((int) LocalDate.parse("2024-02-29").toEpochDay()));
    print("noon", Bytes.toBytes(LocalTime.parse("12:00:01").toSecondOfDay() * 1000));
  }
}
