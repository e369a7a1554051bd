// Package report tells people and CI systems what came of a run: on the console,
// as JUnit XML, as Cucumber JSON, as an HTML page of timelines and as one trace
// file a scenario. Each is a runner.Reporter.
package report
