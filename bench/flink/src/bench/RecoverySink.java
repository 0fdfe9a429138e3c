package bench;

import bench.MillionKeys.Account;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;

/** Prints the RecoveryLines of report.ts. Its totals are checkpointed, so they count each record once. */
@SuppressWarnings("deprecation")
final class RecoverySink implements SinkFunction<Account>, CheckpointedFunction {
  private static final int RECORDS_BETWEEN_REPORTS = 5000;
  private transient ListState<long[]> saved;
  private long sinceOpening;
  private long records;
  private int checksum;

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    var descriptor = new ListStateDescriptor<>("totals", TypeInformation.of(long[].class));
    saved = context.getOperatorStateStore().getListState(descriptor);
    for (long[] totals : saved.get()) {
      records += totals[0];
      checksum += (int) totals[1];
    }
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    saved.update(List.of(new long[] {records, checksum}));
  }

  @Override
  public void invoke(Account account, Context context) {
    if (sinceOpening++ == 0) {
      long now = System.currentTimeMillis();
      System.out.println("{\"resumedAt\":" + now + ",\"pid\":" + ProcessHandle.current().pid() + "}");
    }
    if (sinceOpening % RECORDS_BETWEEN_REPORTS == 0) System.out.println("{\"progress\":" + RECORDS_BETWEEN_REPORTS + "}");
    records++;
    checksum += MillionKeys.digest(account);
  }

  @Override
  public void finish() {
    System.out.println("{\"part\":\"" + UUID.randomUUID() + "\",\"records\":" + records + ",\"checksum\":" + checksum + "}");
  }
}
