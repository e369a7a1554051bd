Feature: Validation, without webhooks

  Scenario: A StackitCluster is checked when it is written
    Given the operator stops
    And a STACKIT cluster "demo"
    Then patching StackitCluster "demo" is refused with "projectID is immutable":
      """
      spec: {projectID: 99999999-9999-4999-8999-999999999999}
      """
    And patching StackitCluster "demo" is refused with "region is immutable":
      """
      spec: {region: eu02}
      """
    And patching StackitCluster "demo" is refused with "credentialsSecretRef is immutable":
      """
      spec: {credentialsSecretRef: {namespace: other}}
      """
    And patching StackitCluster "demo" is refused with "network is immutable":
      """
      spec: {network: {id: 99999999-9999-4999-8999-999999999999}}
      """
    And patching StackitCluster "demo" is refused with "controlPlaneEndpoint.host is required":
      """
      spec: {apiServerLoadBalancer: {enabled: false}}
      """
    And patching StackitCluster "demo" is refused with "controlPlaneEndpoint.host is required":
      """
      spec: {apiServerLoadBalancer: {enabled: false}, controlPlaneEndpoint: {port: 6443}}
      """
    And patching StackitCluster "demo" is refused with "controlPlaneEndpoint.port":
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 70000}}
      """
    And patching StackitCluster "demo" is refused with "an enabled bastion needs":
      """
      spec: {bastion: {enabled: true}}
      """
    And patching StackitCluster "demo" is refused with "allowedCIDRs":
      """
      spec: {bastion: {allowedCIDRs: [198.51.100.7]}}
      """
    And patching StackitCluster "demo" is refused with "deleteOnTermination needs sizeGiB or performanceClass":
      """
      spec: {bastion: {rootVolume: {deleteOnTermination: true}}}
      """
    And patching StackitCluster "demo" is refused with "Unsupported value":
      """
      spec: {bastion: {cloudInitRef: {kind: Pod, name: a, key: b}}}
      """
    And patching StackitCluster "demo" is refused with "valid Kubernetes label keys":
      """
      spec: {additionalLabels: {"not a key": x}}
      """
    And patching StackitCluster "demo" is refused with "additionalLabels.team":
      """
      spec: {additionalLabels: {team: not a value}}
      """

  Scenario: What exists in the cloud is frozen
    Given a ready STACKIT cluster "demo" with a bastion
    Then patching StackitCluster "demo" is refused with "immutable once the load balancer exists":
      """
      spec: {apiServerLoadBalancer: null}
      """
    And patching StackitCluster "demo" is refused with "disable the bastion first":
      """
      spec: {bastion: {machineType: c2i.4}}
      """
    And patching StackitCluster "demo" is refused with "disable the bastion first":
      """
      spec: {bastion: {rootVolume: {sizeGiB: 50}}}
      """

  Scenario: A StackitMachine is checked when it is written
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 2 minutes StackitMachine "demo-worker-0" is ready
    Then patching StackitMachine "demo-worker-0" is refused with "imageID is immutable":
      """
      spec: {imageID: 22222222-2222-4222-8222-222222222222}
      """
    And patching StackitMachine "demo-worker-0" is refused with "availabilityZone is immutable":
      """
      spec: {availabilityZone: eu01-2}
      """
    And patching StackitMachine "demo-worker-0" is refused with "providerID is immutable once set":
      """
      spec: {providerID: null}
      """
    And patching StackitMachine "demo-worker-0" is refused with "additionalLabels is immutable once the server exists":
      """
      spec: {additionalLabels: {team: red}}
      """
    And patching StackitMachine "demo-worker-0" is refused with "Duplicate value":
      """
      spec: {securityGroups: [22222222-2222-4222-8222-222222222222, 22222222-2222-4222-8222-222222222222]}
      """

  Scenario Outline: The spec of a <kind> never changes, but its metadata can
    Given I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: <kind>
      metadata: {name: pattern}
      spec:
        template:
          spec: {network: {id: 22222222-2222-4222-8222-222222222222}, <fields>}
      """
    When I patch <kind> "pattern" with:
      """
      spec: {template: {metadata: {labels: {team: red}}}}
      """
    Then <kind> "pattern" satisfies "self.spec.template.metadata.labels.team == 'red'"
    And patching <kind> "pattern" is refused with "make a new template":
      """
      spec: {template: {spec: {additionalLabels: {team: red}}}}
      """

    Examples:
      | kind                   | fields                                                                                                                                 |
      | StackitMachineTemplate | imageID: 22222222-2222-4222-8222-222222222222, machineType: c2i.2                                                                      |
      | StackitClusterTemplate | projectID: 22222222-2222-4222-8222-222222222222, region: eu01, credentialsSecretRef: {name: a}, apiServerLoadBalancer: {enabled: true} |

  Scenario: A machine template may not name a server
    Then applying this is refused with "a template may not set providerID":
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: StackitMachineTemplate
      metadata: {name: pattern}
      spec:
        template:
          spec:
            providerID: stackit://22222222-2222-4222-8222-222222222222
            imageID: 22222222-2222-4222-8222-222222222222
            machineType: c2i.2
            network: {id: 22222222-2222-4222-8222-222222222222}
      """
