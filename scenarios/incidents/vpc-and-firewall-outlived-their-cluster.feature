Feature: A VPC and a firewall outlived their Cluster
  Retold from reports about the Linode provider. Both controllers began by looking
  up the Cluster, and gave up if there was none. Once it had gone, the two objects
  kept their finalizers, and the account kept the resources.

  What must hold: they finalize without it.

  Scenario: The Cluster has gone by the time that they are deleted
    Given a ready Linode cluster "demo"
    And I apply "vpc-and-firewall.yaml"
    And LinodeVPC "demo" is ready
    And LinodeFirewall "demo" is ready
    And the cloud fails "delete network" with 503
    And the cloud fails "delete firewall" with 503
    When I delete Cluster "demo"
    Then Cluster "demo" is gone
    And LinodeVPC "demo" is being deleted
    And LinodeFirewall "demo" is being deleted
    When the cloud recovers
    And the operator restarts
    Then LinodeVPC "demo" is gone
    And LinodeFirewall "demo" is gone
    And nothing is left in the cloud
