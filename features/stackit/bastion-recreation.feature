Feature: Replacing the bastion

  Background:
    Given a ready STACKIT cluster "demo" with a bastion
    And I remember "self.status.bastion.serverID" of StackitCluster "demo" as "old"
    And I clear the call log
    And from now on the cloud has at most 1 server

  Scenario: The new bastion waits until the old one is gone
    Given the cloud takes 2 minutes to delete servers
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: hello}
      """
    Then for 110 seconds StackitCluster "demo" has condition BastionReady=False with reason Recreating
    And within 2 minutes StackitCluster "demo" is ready
    And StackitCluster "demo" satisfies "self.status.bastion.cloudInitHash == '2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824'"
    And the cloud has 1 server satisfying "self.userData == 'aGVsbG8='"
    And the cloud has received 1 "delete server" call
    And the cloud has 1 security group

  Scenario: Dropping the cloud-init counts as a change
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {cloudInitRef: null}
      """
    Then StackitCluster "demo" has condition BastionReady=False with reason Recreating
    And within 2 minutes StackitCluster "demo" is ready
    And StackitCluster "demo" satisfies "!has(self.status.bastion.cloudInitHash)"
    And the cloud has 1 server satisfying "!has(self.userData)"

  Scenario Outline: Cloud-init can come from <source>, which is awaited
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion:
          cloudInitRef: {kind: <kind>, name: other, key: script}
      """
    Then StackitCluster "demo" has condition BastionReady=False with reason CloudInitRefError
    And the cloud has received no writes
    When I apply:
      """
      apiVersion: v1
      kind: <kind>
      metadata: {name: other}
      <field>: {script: aGVsbG8=}
      """
    Then StackitCluster "demo" has condition BastionReady=False with reason Recreating
    And within 2 minutes the cloud has 1 server satisfying "self.userData == 'aGVsbG8='"

    Examples:
      | source                    | kind      | field      |
      | a Secret                  | Secret    | data       |
      | a ConfigMap's binary data | ConfigMap | binaryData |

  Scenario: A missing key is reported and destroys nothing
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: null}
      """
    Then StackitCluster "demo" has condition BastionReady=False with message containing "has no key"
    And for 1 minute the cloud has received no writes

  Scenario: A lost status does not let the old server pass for new
    Given the operator stops
    And I patch StackitCluster "demo" with:
      """
      status: {bastion: null}
      """
    And I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: hello}
      """
    When the operator starts
    Then StackitCluster "demo" has condition BastionReady=False with reason Recreating
    And within 2 minutes the cloud has 1 server satisfying "self.userData == 'aGVsbG8='"

  Scenario: A new image that slips past validation replaces the bastion
    Given the operator stops
    And I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {enabled: false}
      """
    And I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {enabled: true, imageID: 22222222-2222-4222-8222-222222222222}
      """
    When the operator starts
    Then within 2 minutes the cloud has 1 server satisfying "self.imageId == '22222222-2222-4222-8222-222222222222'"

  Scenario Outline: A crash after "<call>" does not stop the replacement
    Given the operator crashes after "<call>" and restarts
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: hello}
      """
    Then within 2 minutes the cloud has 1 server satisfying "self.userData == 'aGVsbG8=' && has(self.nics[0].publicIp)"
    And StackitCluster "demo" is ready
    And the cloud has 1 public IP

    Examples:
      | call             |
      | delete server    |
      | delete public IP |
