package bench;

final class BatchJoinBroadcast extends BatchJoin {
  @Override
  String hint() {
    return "BROADCAST";
  }
}
