// Runs one JUnit 5 test method, or lists them all. runner.hpp describes the input and the report.
package gavel;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

public final class GavelRunner implements TestExecutionListener {
  private String failure = "";
  private boolean skipped = false;
  private boolean ran = false;

  public static void main(String[] args) throws Exception {
    byte[] bytes = new byte[1 << 16];
    String request = new String(bytes, 0, System.in.read(bytes), StandardCharsets.UTF_8);
    System.in.close();
    System.setIn(new ByteArrayInputStream(new byte[0]));
    String[] lines = request.split("\n", -1);
    Path report = Paths.get(".gavel-report").toAbsolutePath();
    String text = lines[1].isEmpty() ? list() : new GavelRunner().run(lines[0], lines[1]);
    Files.write(report, text.getBytes(StandardCharsets.UTF_8));
    // The solution's threads and shutdown hooks get no further turn.
    Runtime.getRuntime().halt(0);
  }

  private static String list() throws Exception {
    Path classes =
        Paths.get(GavelRunner.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    DiscoverySelector all =
        DiscoverySelectors.selectClasspathRoots(Collections.singleton(classes)).get(0);
    TestPlan plan =
        LauncherFactory.create()
            .discover(LauncherDiscoveryRequestBuilder.request().selectors(all).build());
    StringBuilder text = new StringBuilder("listed\n");
    for (TestIdentifier root : plan.getRoots()) {
      for (TestIdentifier test : plan.getDescendants(root)) {
        if (!(test.getSource().orElse(null) instanceof MethodSource)) continue;
        MethodSource method = (MethodSource) test.getSource().get();
        String owner = method.getClassName().replaceAll(".*[.]", "").replace('$', '.');
        text.append(test.getUniqueId() + "\t" + owner + "." + method.getMethodName() + "\n");
      }
    }
    return text.toString();
  }

  /** A parameterised method is one test, which passes if all its cases do. */
  private String run(String secret, String id) {
    DiscoverySelector one = DiscoverySelectors.selectUniqueId(id);
    LauncherFactory.create()
        .execute(LauncherDiscoveryRequestBuilder.request().selectors(one).build(), this);
    if (!failure.isEmpty()) return "failed\n" + failure;
    return ran && !skipped ? secret : "skipped";
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    ran |= test.isTest();
    skipped |= result.getStatus() == TestExecutionResult.Status.ABORTED;
    if (result.getStatus() != TestExecutionResult.Status.FAILED || !failure.isEmpty()) return;
    String label = test.getDisplayName().startsWith("[") ? test.getDisplayName() + ": " : "";
    failure = label + result.getThrowable().map(GavelRunner::describe).orElse("it failed");
  }

  private static String describe(Throwable thrown) {
    boolean isAssertion = thrown instanceof AssertionError && thrown.getMessage() != null;
    StringBuilder text = new StringBuilder(isAssertion ? thrown.getMessage() : thrown.toString());
    int frames = 0;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().matches("(org[.]junit|java|jdk|sun|gavel)[.].*")) continue;
      if (++frames > 5) break;
      text.append("\n  at " + frame.getFileName() + ":" + frame.getLineNumber());
    }
    if (thrown.getCause() != null) text.append("\ncaused by " + thrown.getCause());
    return text.toString();
  }
}
