import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.rest.RESTServer;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/** ZooKeeper, a master, a region server and the REST server. Each argument is a table: name/families/hex split keys. */
public class Standalone {
  public static void main(String[] tables) {
    try {
      start(tables);
    } catch (Throwable failure) {
      failure.printStackTrace();
      // The servers' threads would keep the process alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void start(String[] tables) throws Exception {
    Configuration settings = HBaseConfiguration.create();
    MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(settings);
    zooKeeper.addClientPort(settings.getInt("hbase.zookeeper.property.clientPort", 0));
    zooKeeper.startup(new File("zookeeper"));
    LocalHBaseCluster cluster = new LocalHBaseCluster(settings, 1, 1);
    cluster.startup();
    new RESTServer(settings).run();
    while (!cluster.getMaster(0).isInitialized()) Thread.sleep(20);

    Admin admin = cluster.getMaster(0).getConnection().getAdmin();
    List<Future<Void>> creations = new ArrayList<>();
    for (String table : tables) creations.add(create(admin, table.split("/")));
    for (Future<Void> creation : creations) creation.get();
    System.out.println("HBase is ready");
  }

  private static Future<Void> create(Admin admin, String[] parts) throws Exception {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TableName.valueOf(parts[0]));
    for (String family : parts[1].split(",")) table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    if (parts.length < 3) return admin.createTableAsync(table.build());
    byte[][] splits = Arrays.stream(parts[2].split(",")).map(Bytes::fromHex).toArray(byte[][]::new);
    return admin.createTableAsync(table.build(), splits);
  }
}
