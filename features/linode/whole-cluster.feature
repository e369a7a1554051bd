Feature: A whole Linode cluster, with a VPC, firewalls and machines

  Background:
    Given I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeVPC
      metadata:
        name: demo
        labels: {cluster.x-k8s.io/cluster-name: demo}
      spec:
        region: us-ord
        credentialsRef: {name: demo-credentials}
        subnets: [{label: default, ipv4: 10.0.0.0/8}]
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeFirewall
      metadata:
        name: nodes
        labels: {cluster.x-k8s.io/cluster-name: demo}
      spec:
        credentialsRef: {name: demo-credentials}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeFirewall
      metadata:
        name: api
        labels: {cluster.x-k8s.io/cluster-name: demo}
      spec:
        credentialsRef: {name: demo-credentials}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeMachineTemplate
      metadata: {name: small}
      spec:
        template:
          spec:
            region: us-ord
            type: g6-standard-2
            firewallRef: {name: nodes}
            interfaces: [{purpose: public}]
            authorizedKeys:
      """
    And a ready Linode cluster "demo" with:
      """
      spec:
        vpcRef: {name: demo}
        nodeBalancerFirewallRef: {name: api}
        network: {subnetName: default}
      """

  Scenario: It comes up, scales, rolls, replaces a lost machine, and leaves nothing
    When I add 3 control plane machines to cluster "demo" with:
      """
      spec: {firewallRef: {name: nodes}}
      """
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: join}, stringData: {value: "#cloud-config"}}
      ---
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: workers}
      spec:
        clusterName: demo
        replicas: 1
        selector: {}
        template:
          spec:
            clusterName: demo
            bootstrap: {dataSecretName: join}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeMachineTemplate, name: small}
      ---
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineHealthCheck
      metadata: {name: workers}
      spec:
        clusterName: demo
        selector:
          matchLabels: {cluster.x-k8s.io/deployment-name: workers}
        checks: {nodeStartupTimeoutSeconds: 0}
      """
    Then within 2 minutes there are 4 Machine objects matching:
      """
      status: {phase: Running}
      """
    And the cloud has 3 load balancer targets
    And the cloud has 1 subnet satisfying "size(self.linodes) == 4"
    And the cloud has 2 firewalls satisfying "size(self.entities) == (self.label.startsWith('nodes') ? 4 : 1)"

    When I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 2}
      """
    Then within 2 minutes MachineDeployment "workers" satisfies "self.status.availableReplicas == 2"

    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeMachineTemplate
      metadata: {name: large}
      spec: {template: {spec: {region: us-ord, type: g6-standard-4}}}
      """
    And I patch MachineDeployment "workers" with:
      """
      spec: {template: {spec: {infrastructureRef: {name: large}}}}
      """
    Then within 5 minutes the cloud has 3 servers satisfying "self.type == 'g6-standard-2'"
    And within 2 minutes the cloud has 2 servers satisfying "self.type == 'g6-standard-4' && self.status == 'running'"
    And within 1 minute MachineDeployment "workers" satisfies "self.status.availableReplicas == 2"

    When I clear the call log
    And someone deletes the server for the oldest LinodeMachine labelled "cluster.x-k8s.io/deployment-name=workers" in the cloud
    Then within 5 minutes the cloud has 5 servers satisfying "self.status == 'running'"
    And the cloud has received 1 "create server" call

    When I delete Cluster "demo"
    Then within 5 minutes LinodeVPC "demo" is gone
    And there are no LinodeFirewall objects
    And nothing is left in the cloud

  Scenario: A move writes nothing to the cloud, and the cluster can still be changed and deleted
    Given I add 2 control plane machines to cluster "demo" with:
      """
      spec: {firewallRef: {name: nodes}, tags: [blue]}
      """
    And within 2 minutes the cloud has 2 servers satisfying "self.status == 'running'"
    And I clear the call log
    When I move cluster "demo"
    Then within 1 minute LinodeMachine "demo-cp-0" is ready
    And LinodeCluster "demo" satisfies "self.status.initialization.provisioned"
    And LinodeVPC "demo" is ready
    And for 11 minutes the cloud has received no writes
    When I delete Machine "demo-cp-0"
    Then within 1 minute the cloud has 1 load balancer target
    When I delete Cluster "demo"
    Then within 2 minutes LinodeVPC "demo" is gone
    And nothing is left in the cloud

  Scenario: Deleting the Cluster takes the VPC and the firewalls with it
    Given I add 1 control plane machine to cluster "demo"
    And I delete Secret "demo-credentials"
    When I delete Cluster "demo"
    Then within 2 minutes Secret "demo-credentials" is gone
    And LinodeVPC "demo" is gone
    And there are no LinodeFirewall objects
    And nothing is left in the cloud

  Scenario Outline: A <kind> does nothing while the <paused> is paused, then catches up
    Given I add 1 worker machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    When I pause <paused>
    And I clear the call log
    And I patch <kind> "<name>" with:
      """
      spec: <change>
      """
    Then <kind> "<name>" has condition Paused=True with reason Paused
    And for 11 minutes the cloud has received no writes
    When I unpause <paused>
    Then <kind> "<name>" has condition Paused=False
    And the cloud has received 1 "<call>" call

    Examples:
      | kind           | name          | paused                        | change                                       | call                      |
      | LinodeCluster  | demo          | Cluster "demo"                | {network: {additionalPorts: [{port: 8132}]}} | create load balancer port |
      | LinodeCluster  | demo          | LinodeCluster "demo"          | {network: {additionalPorts: [{port: 8132}]}} | create load balancer port |
      | LinodeMachine  | demo-worker-0 | Cluster "demo"                | {tags: [blue]}                               | update server             |
      | LinodeMachine  | demo-worker-0 | LinodeMachine "demo-worker-0" | {tags: [blue]}                               | update server             |
      | LinodeVPC      | demo          | Cluster "demo"                | {description: changed}                       | update network            |
      | LinodeFirewall | nodes         | Cluster "demo"                | {enabled: true}                              | update firewall           |

  Scenario: A pause holds a deletion
    Given I pause LinodeCluster "demo"
    When I delete Cluster "demo"
    Then for 5 minutes the cloud has received no "delete *" calls
    When I unpause LinodeCluster "demo"
    Then within 1 minute LinodeVPC "demo" is gone
    And nothing is left in the cloud
