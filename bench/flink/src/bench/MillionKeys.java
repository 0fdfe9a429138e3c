package bench;

import java.io.IOException;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Value;
import org.apache.flink.util.ParameterTool;

final class MillionKeys implements Job {
  /** Serialises itself, which is faster than a POJO's reflection or a tuple's boxing. */
  public static final class Account implements Value {
    public int id;
    public int payments;
    public int total;
    public int latest;

    @Override
    public void write(DataOutputView out) throws IOException {
      out.writeInt(id);
      out.writeInt(payments);
      out.writeInt(total);
      out.writeInt(latest);
    }

    @Override
    public void read(DataInputView in) throws IOException {
      id = in.readInt();
      payments = in.readInt();
      total = in.readInt();
      latest = in.readInt();
    }
  }

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    runningTotals(env.fromSequence(0, parameters.getLong("size") - 1), MillionKeys::add)
        .sinkTo(new ChecksumSink<>(MillionKeys::digest));
  }

  static DataStream<Account> runningTotals(DataStream<Long> numbers, ReduceFunction<Account> add) {
    return numbers.map(index -> payment(index.intValue())).keyBy(account -> account.id, Types.INT).reduce(add);
  }

  private static Account payment(int index) {
    Account account = new Account();
    account.id = Hash.draw(1, index, 1_000_000);
    account.payments = 1;
    account.total = account.latest = Hash.draw(2, index, 1000);
    return account;
  }

  static Account add(Account a, Account b) {
    a.payments += b.payments;
    a.total += b.total;
    a.latest = b.latest;
    return a;
  }

  /** See jobs/accounts.ts for why this is a difference. */
  static int digest(Account a) {
    return Hash.mix(Hash.mix(a.id, a.payments), a.total) - Hash.mix(Hash.mix(a.id, a.payments - 1), a.total - a.latest);
  }
}
