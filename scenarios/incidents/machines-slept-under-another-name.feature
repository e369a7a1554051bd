Feature: Machines slept on because the two clusters had different names
  Retold from reports about the STACKIT provider. When the infrastructure cluster
  turned ready, its machines were looked up by its name and not by the Cluster's.
  Where the two differed, as with a ClusterClass, no machine was woken.

  What must hold: they proceed at once.

  Scenario Outline: The <cluster> has a generated name
    Given the cloud takes 20 seconds to create load balancers
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: credentials}, stringData: <credentials>}
      ---
      {apiVersion: v1, kind: Secret, metadata: {name: demo-kubeconfig, labels: {cluster.x-k8s.io/cluster-name: demo}}}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/<version>
      kind: <cluster>
      metadata: {name: demo-x7k2p}
      spec: <spec>
      ---
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: <cluster>, name: demo-x7k2p}
      """
    And I add 1 control plane machine to cluster "demo"
    And the cloud has no servers
    When within 1 minute <cluster> "demo-x7k2p" is ready
    Then the cloud has 1 server
    And within 2 minutes Machine "demo-cp-0" is ready
    When I delete <cluster> "demo-x7k2p"
    Then <cluster> "demo-x7k2p" has condition Ready=False with message containing "demo-cp-0"
    When I delete Cluster "demo"
    Then within 1 minute nothing is left in the cloud

    Examples:
      | cluster        | version  | credentials                                     | spec                                                                                                                                                          |
      | StackitCluster | v1alpha1 | {serviceaccount.json: '${SERVICE_ACCOUNT_KEY}'} | {projectID: "${PROJECT_ID}", region: eu01, network: {id: "${NETWORK_ID}"}, credentialsSecretRef: {name: credentials}, apiServerLoadBalancer: {enabled: true}} |
      | LinodeCluster  | v1alpha2 | {apiToken: "${CLOUD_TOKEN}"}                    | {region: us-ord, credentialsRef: {name: credentials}}                                                                                                         |
