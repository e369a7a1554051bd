Feature: The Cluster that stands for an OpenShift cluster

  Scenario Outline: On <platform> the Cluster refers to the <kind>
    Given an OpenShift cluster "demo" on "<platform>"
    Then Cluster "openshift-cluster-api/demo" matches:
      """
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: <kind>, name: demo}
        controlPlaneEndpoint: {host: api-int.demo.example, port: 6443}
      """
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True with reason Initialized
    And within 1 minute Cluster "openshift-cluster-api/demo" satisfies "self.status.phase == 'Provisioned'"
    And <kind> "openshift-cluster-api/demo" satisfies "self.apiVersion.endsWith('/<version>')"
    And ClusterOperator "cluster-api" has condition Available=True

    Examples:
      | platform  | kind              | version |
      | AWS       | AWSCluster        | v1beta2 |
      | Azure     | AzureCluster      | v1beta1 |
      | GCP       | GCPCluster        | v1beta1 |
      | VSphere   | VSphereCluster    | v1beta1 |
      | OpenStack | OpenStackCluster  | v1beta1 |
      | BareMetal | Metal3Cluster     | v1beta1 |
      | PowerVS   | IBMPowerVSCluster | v1beta2 |

  Scenario Outline: On the platform "<platform>" there is nothing to do, which blocks no upgrade
    Given an OpenShift cluster "demo" on "AWS" with no infrastructure cluster with:
      """
      status:
        platform: AWS
        platformStatus: {type: "<platform>"}
      """
    Then ClusterOperator "cluster-api" has condition Available=True with message containing "platform \"<platform>\" is not supported"
    And ClusterOperator "cluster-api" has condition Degraded=False
    And ClusterOperator "cluster-api" has condition Progressing=False
    And ClusterOperator "cluster-api" has condition Upgradeable=True
    And ClusterOperator "cluster-api" satisfies "self.status.versions[0].version == '4.22.0'"
    And there are no Cluster objects

    Examples:
      | platform     |
      |              |
      | None         |
      | External     |
      | Libvirt      |
      | oVirt        |
      | IBMCloud     |
      | KubeVirt     |
      | EquinixMetal |
      | AlibabaCloud |
      | Nutanix      |

  Scenario: Azure Stack is unsupported, unlike the other Azure clouds
    Given an OpenShift cluster "demo" on "Azure" with:
      """
      status:
        platformStatus:
          azure: {cloudName: AzureStackCloud}
      """
    Then ClusterOperator "cluster-api" has condition Available=True with message containing "AzureStackCloud"
    And ClusterOperator "cluster-api" has condition Upgradeable=True
    And there are no Cluster objects
    When I patch Infrastructure "cluster" with:
      """
      status:
        platformStatus:
          azure: {cloudName: AzureUSGovernmentCloud}
      """
    Then Cluster "openshift-cluster-api/demo" exists

  Scenario: The Cluster has nothing else, and only Cluster API touches the infrastructure cluster
    Given an OpenShift cluster "demo" on "AWS"
    Then Cluster "openshift-cluster-api/demo" matches:
      """
      metadata:
        labels: null
        annotations: null
        ownerReferences: null
      spec: {controlPlaneRef: null, topology: null, clusterNetwork: null}
      """
    And within 1 minute Cluster "openshift-cluster-api/demo" matches:
      """
      status:
        initialization: {infrastructureProvisioned: true, controlPlaneInitialized: null}
      """
    And Cluster "openshift-cluster-api/demo" satisfies "self.metadata.finalizers == ['cluster.cluster.x-k8s.io']"
    And AWSCluster "openshift-cluster-api/demo" matches:
      """
      metadata:
        generation: 1
        finalizers: null
        labels: {cluster.x-k8s.io/cluster-name: demo}
        ownerReferences: [{kind: Cluster, name: demo, controller: null}]
      """
    And the operator is quiet for 21 minutes
