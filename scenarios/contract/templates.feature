Feature: Machine templates

  Background:
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"

  @rule-machine-template
  Scenario: A machine that is stamped from a template is accepted
    Then within 3 minutes the cloud has 1 server for the oldest Machine labelled "cluster.x-k8s.io/deployment-name=workers"

  @rule-template-dry-run
  Scenario: The topology controller's dry run may change a template
    Then the template of MachineDeployment "workers" yields to a dry run

  @rule-template-capacity
  Scenario: A reported capacity has processors and memory
    Given assuming that the template of MachineDeployment "workers" reports a capacity
    Then the template of MachineDeployment "workers" reports a capacity with processors and memory
