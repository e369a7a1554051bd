Feature: A Linode machine's life

  Background:
    Given a ready Linode cluster "demo"

  Scenario: A machine gets an instance and a Node, and then nothing more is written
    When I add 1 worker machine to cluster "demo"
    Then for 59 seconds LinodeMachine "demo-worker-0" has condition Ready=False with reason Provisioning
    And LinodeMachine "demo-worker-0" satisfies "!has(self.status.initialization)"
    And within 40 seconds LinodeMachine "demo-worker-0" has condition Ready=True with reason LinodeMachineReady
    And Machine "demo-worker-0" satisfies "self.status.phase == 'Running'"
    And the cloud has 1 server matching:
      """
      region: us-ord
      type: g6-standard-2
      image: linode/ubuntu22.04
      has_user_data: true
      tags: [demo, "owner:default/demo-worker-0"]
      """
    When I remember "self.id" of the server for LinodeMachine "demo-worker-0" in the cloud as "id"
    And I remember "self.ipv4[0]" of the server for LinodeMachine "demo-worker-0" in the cloud as "public"
    Then LinodeMachine "demo-worker-0" matches:
      """
      spec: {providerID: "linode://${id}"}
      status:
        ready: true
        instanceState: running
        addresses: [{type: ExternalIP, address: "${public}"}, {type: ExternalIP}, {type: InternalIP}]
        conditions:
          - {type: PreflightBootstrapDataSecretReady, status: "True", reason: BootstrapDataSecretReady}
          - {type: PreflightMetadataSupportConfigured, status: "True", reason: LinodeMetadataSupportConfigured}
          - {type: PreflightCreated, status: "True", reason: LinodeMachinePreflightCreated}
          - {type: PreflightConfigured, status: "True", reason: LinodeMachinePreflightConfigured}
          - {type: PreflightBootTriggered, status: "True", reason: LinodeMachinePreflightBootTriggered}
          - {type: PreflightReady, status: "True", reason: LinodeMachinePreflightReady}
      """
    And the operator is quiet for 21 minutes

  Scenario: A machine waits for its bootstrap data
    When I add 1 worker machine to cluster "demo" with no bootstrap data
    Then LinodeMachine "demo-worker-0" has condition PreflightBootstrapDataSecretReady=False with reason WaitingForBootstrapData
    When I patch Machine "demo-worker-0" with:
      """
      spec: {bootstrap: {dataSecretName: late}}
      """
    Then LinodeMachine "demo-worker-0" has condition Ready=False with message containing "late does not exist"
    When I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: late}, stringData: {format: cloud-config}}
      """
    Then LinodeMachine "demo-worker-0" has condition Ready=False with reason CreateError
    And the cloud has no servers
    When I patch Secret "late" with:
      """
      stringData: {value: "#cloud-config"}
      """
    Then the cloud has 1 server

  Scenario: A machine waits for its cluster, and is deleted without it
    Given the cloud takes forever to create load balancers
    And a Linode cluster "slow"
    When I add 2 worker machines to cluster "slow"
    Then LinodeMachine "slow-worker-0" has condition Ready=False with reason WaitingForClusterInfrastructure
    When I delete Machine "slow-worker-0"
    Then Machine "slow-worker-0" is gone
    And the cloud has no servers
    When the cloud recovers
    Then within 5 seconds the cloud has 1 server

  Scenario Outline: A machine with <spec> is reported and gets no instance
    When I add 1 worker machine to cluster "demo" with:
      """
      spec: {<spec>}
      """
    Then LinodeMachine "demo-worker-0" has condition <condition>=False with reason CreateError
    And LinodeMachine "demo-worker-0" has condition Ready=False with message containing "<message>"
    And the cloud has no servers
    When I delete Machine "demo-worker-0"
    Then Machine "demo-worker-0" is gone

    Examples:
      | spec                                                        | condition                          | message          |
      | region: nowhere                                             | PreflightMetadataSupportConfigured | no region        |
      | image: linode/none                                          | PreflightMetadataSupportConfigured | no image         |
      | type: g6-none                                               | PreflightCreated                   | type             |
      | firewallID: 999                                             | PreflightLinodeFirewallReady       | does not exist   |
      | dataDisks: {sdc: {size: 2T}}                                | PreflightCreated                   | and fit          |
      | dataDisks: {sdc: {size: 0}}                                 | PreflightCreated                   | must be positive |
      | dataDisks: {sdc: {size: 1G}, sdd: {size: 1G, label: sdc}}   | PreflightCreated                   | two data disks   |

  Scenario Outline: One instance comes up after <trouble>
    Given <trouble>
    When I add 1 worker machine to cluster "demo" with:
      """
      spec:
        configuration: {kernel: linode/direct-disk}
        dataDisks: {sdc: {size: 10G, label: etcd}}
      """
    Then within 4 minutes LinodeMachine "demo-worker-0" is ready
    And LinodeMachine "demo-worker-0" has condition PreflightAdditionalDisksCreated=True
    And the cloud has 1 server
    And the cloud has 1 server satisfying "size(self.disks) == 3 && self.disks[2].size == 10000 && self.configs[0].devices.sdc.disk_id == self.disks[2].id"
    And the cloud has 1 server matching:
      """
      configs: [{kernel: linode/direct-disk, helpers: {network: true}}]
      """

    Examples:
      | trouble                                                         |
      | the cloud fails "create server" with 500 once                   |
      | the cloud loses the reply to "create server"                    |
      | the operator crashes after "create server" and restarts         |
      | the cloud fails "update server" with 500 once                   |
      | the cloud loses the reply to "update server"                    |
      | the operator crashes after the 2nd "update server" and restarts |
      | the operator crashes after the 3rd "update server" and restarts |

  Scenario: A second data disk waits until the first is made, and backups are on if asked for
    When I add 1 worker machine to cluster "demo" with:
      """
      spec:
        backupsEnabled: true
        dataDisks: {sdc: {size: 10G}, sdd: {size: 5G}}
      """
    Then within 4 minutes LinodeMachine "demo-worker-0" is ready
    And the cloud has 1 server matching:
      """
      backups: {enabled: true}
      disks: [{label: sdc, status: ready}, {label: sdd, status: ready}]
      """
    And the cloud has 1 server satisfying "size(self.disks) == 4 && self.configs[0].devices.sdd.disk_id == self.disks[3].id"

  Scenario: A sized root disk, a data disk in place of swap, keys and no network helper reach the instance
    When I add 1 worker machine to cluster "demo" with:
      """
      spec:
        authorizedKeys: [ssh-ed25519 AAAA demo]
        diskEncryption: disabled
        networkHelper: false
        osDisk: {size: 20G}
        dataDisks: {sdb: {size: 5G, filesystem: raw}}
      """
    Then within 3 minutes LinodeMachine "demo-worker-0" is ready
    And the cloud has 1 server satisfying "self.disks.map(d, d.size) == [20000, 5000]"
    And the cloud has 1 server matching:
      """
      authorized_keys: [ssh-ed25519 AAAA demo]
      disk_encryption: disabled
      disks: [{label: sdb, filesystem: raw}]
      configs: [{helpers: {network: false}}]
      """

  Scenario: Bootstrap data that Linode would not take is reported
    Given I add 1 worker machine to cluster "demo" with no bootstrap data
    And I remember "'0123456789abcdef'.replace('', '0123456789abcdefghijklmnopqrstuv').replace('', '0123456789abcdefghijklmnopqrstuv')" of Cluster "demo" as "long"
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: long}, stringData: {value: "${long}"}}
      """
    When I patch Machine "demo-worker-0" with:
      """
      spec: {bootstrap: {dataSecretName: long}}
      """
    Then LinodeMachine "demo-worker-0" has condition Ready=False with message containing "Linode takes 16383"
    And the cloud has no servers

  Scenario: A busy instance is waited for, which is no failure
    Given the cloud fails "update server" with 400 saying "Linode busy." for 1 minute
    When I add 1 worker machine to cluster "demo"
    Then for 1 minute LinodeMachine "demo-worker-0" has condition Ready=False with reason Provisioning
    And the cloud has received at most 4 "update server" calls
    And within 3 minutes LinodeMachine "demo-worker-0" is ready

  Scenario: An instance that never runs is a failure after 20 minutes
    Given the cloud takes forever to create servers
    When I add 1 worker machine to cluster "demo"
    Then for 19 minutes LinodeMachine "demo-worker-0" has condition Ready=False with reason Provisioning
    And within 2 minutes LinodeMachine "demo-worker-0" has condition Ready=False with message containing "has not changed for 20 minutes"
    When the cloud recovers
    Then within 5 minutes LinodeMachine "demo-worker-0" is ready

  Scenario: An instance that someone shuts down is reported, and not started
    Given I add 1 worker machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    And I clear the call log
    When someone changes the server for LinodeMachine "demo-worker-0" in the cloud:
      """
      status: offline
      """
    Then within 10 minutes LinodeMachine "demo-worker-0" has condition Ready=False with reason offline
    When I patch LinodeMachine "demo-worker-0" with:
      """
      status: {initialization: null, conditions: null}
      """
    Then within 1 minute LinodeMachine "demo-worker-0" satisfies "self.status.initialization.provisioned"
    And the cloud has received no writes

  Scenario: A vanished instance is reported, and never made again
    Given I add 1 worker machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    When someone deletes the server in the cloud
    Then within 10 minutes LinodeMachine "demo-worker-0" has condition Ready=False with reason NotFound
    And for 10 minutes the cloud has no servers
    When I delete Machine "demo-worker-0"
    Then within 1 minute Machine "demo-worker-0" is gone

  Scenario: Tags follow the spec, and those of others stay
    Given I add 1 worker machine to cluster "demo" with:
      """
      spec: {tags: [red, green]}
      """
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    And someone changes the server for LinodeMachine "demo-worker-0" in the cloud:
      """
      tags: [theirs, red, green]
      """
    When I patch LinodeMachine "demo-worker-0" with:
      """
      spec: {tags: [green, blue]}
      """
    Then the cloud has 1 server satisfying "self.tags == ['blue', 'demo', 'green', 'owner:default/demo-worker-0', 'theirs']"
    And the operator is quiet for 11 minutes

  Scenario: The firewall follows the spec
    Given someone creates a firewall "old" in the cloud
    And someone creates a firewall "new" in the cloud
    And I remember "self.id" of the firewall "old" in the cloud as "old"
    And I remember "self.id" of the firewall "new" in the cloud as "new"
    And I add 1 worker machine to cluster "demo" with:
      """
      spec:
        firewallID: ${old}
      """
    And the cloud has 1 firewall satisfying "self.label == 'old' && size(self.entities) == 1"
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    When I patch LinodeMachine "demo-worker-0" with:
      """
      spec:
        firewallID: ${new}
      """
    Then the cloud has 2 firewalls satisfying "size(self.entities) == (self.label == 'new' ? 1 : 0)"
    When I patch LinodeMachine "demo-worker-0" with:
      """
      spec: {firewallID: null}
      """
    Then the cloud has 2 firewalls satisfying "size(self.entities) == 0"

  Scenario: Someone else's instance is neither used nor deleted
    Given someone creates a server "theirs" in the cloud
    And I remember "self.id" of the server "theirs" in the cloud as "id"
    When I add 1 worker machine to cluster "demo" with:
      """
      spec: {providerID: "linode://${id}"}
      """
    Then LinodeMachine "demo-worker-0" has condition Ready=False with message containing "not made for this machine"
    When I delete Machine "demo-worker-0"
    Then within 1 minute Machine "demo-worker-0" is gone
    And the cloud has 1 server

  Scenario: An instance whose ID was never stored is deleted all the same
    Given the operator crashes after "create server"
    And I add 1 worker machine to cluster "demo"
    And the cloud has 1 server
    When I delete Machine "demo-worker-0"
    And the operator starts
    Then within 1 minute Machine "demo-worker-0" is gone
    And the cloud has no servers

  Scenario: The finalizer outlasts a failed delete and a slow one
    Given I add 1 worker machine to cluster "demo"
    And the cloud fails "delete server" with 500 once
    And the cloud takes 30 seconds to delete servers
    When I delete Machine "demo-worker-0"
    Then LinodeMachine "demo-worker-0" has condition Ready=False with reason DeleteError
    And within 5 seconds LinodeMachine "demo-worker-0" has condition Ready=False with reason Deleting
    And for 29 seconds LinodeMachine "demo-worker-0" is being deleted
    And within 15 seconds LinodeMachine "demo-worker-0" is gone
    And the cloud has received 2 "delete server" calls
