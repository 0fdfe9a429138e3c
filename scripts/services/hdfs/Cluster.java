import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;

/** A NameNode and a DataNode in one process. The arguments are Hadoop's settings, as name=value. */
public class Cluster {
  public static void main(String[] args) throws Exception {
    Configuration settings = new HdfsConfiguration();
    for (String arg : args) settings.set(arg.split("=", 2)[0], arg.split("=", 2)[1]);
    org.apache.hadoop.metrics2.lib.DefaultMetricsSystem.setMiniClusterMode(true);
    if (!new File(settings.get("hadoop.tmp.dir"), "dfs/name").exists()) NameNode.format(settings);
    NameNode nameNode = NameNode.createNameNode(new String[0], settings);
    DataNode dataNode = DataNode.createDataNode(new String[0], settings);
    while (!dataNode.isDatanodeFullyStarted(true) || nameNode.isInSafeMode()) Thread.sleep(25);
    System.out.println("The cluster is ready");
    nameNode.join();
  }
}
