import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** A ResourceManager and a NodeManager in one process. Their settings are in yarn-site.xml, on the class path. */
public class Yarn {
  public static void main(String[] args) throws Exception {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, error) -> {
              error.printStackTrace();
              System.exit(1);
            });
    DefaultMetricsSystem.setMiniClusterMode(true);
    ResourceManager resources = new ResourceManager();
    resources.init(new YarnConfiguration());
    resources.start();
    NodeManager node = new NodeManager();
    node.init(new YarnConfiguration());
    node.start();
    Runtime.getRuntime().addShutdownHook(new Thread(Yarn::end));
    while (resources.getResourceScheduler().getNumClusterNodes() == 0) Thread.sleep(25);
    System.out.println("The cluster is ready");
    Thread.currentThread().join();
  }

  /** Each container is in a session of its own, and would outlive this process. */
  private static void end() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }
}
