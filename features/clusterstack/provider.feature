Feature: The provider's object for each release

  Background:
    Given the release source publishes "docker-ferrol-1-27-v1"
    And I apply:
      """
      apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1
      kind: DockerClusterStackReleaseTemplate
      metadata: {name: images}
      spec:
        template:
          metadata:
            labels: {team: template, tier: gold}
            finalizers: [example.com/never]
            resourceVersion: "7"
          spec: {image: kindest/node, mirror: near}
      """

  Rule: With a template

    Background:
      Given a ClusterStack "ferrol" with:
        """
        metadata:
          labels: {team: stack}
          annotations: {note: hello}
        spec:
          noProvider: false
          providerRef: {apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: DockerClusterStackReleaseTemplate, name: images, namespace: ignored}
        """

    Scenario: The template is cloned, and the chart waits until the clone is ready
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" matches:
        """
        metadata:
          labels: {team: stack, tier: gold}
          annotations: {note: hello}
          ownerReferences: [{kind: ClusterStackRelease, name: docker-ferrol-1-27-v1, controller: true}]
        spec: {image: kindest/node}
        """
      And DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "!has(self.metadata.finalizers)"
      And ClusterStackRelease "docker-ferrol-1-27-v1" matches:
        """
        spec: {providerRef: {kind: DockerClusterStackRelease, name: docker-ferrol-1-27-v1}}
        """
      And ClusterStack "ferrol" has a Normal event CreateProviderStackRelease
      And ClusterStack "ferrol" has condition ProviderClusterStackReleasesSynced=True
      And ClusterStack "ferrol" matches:
        """
        status: {summary: [{name: v1, ready: false, phase: provider-specific work, message: ProcessOngoing}]}
        """
      And ClusterStackRelease "docker-ferrol-1-27-v1" has condition ProviderClusterStackReleaseReady=False with reason ProcessOngoing
      And ClusterClass "docker-ferrol-1-27-v1" does not exist
      When I patch DockerClusterStackRelease "docker-ferrol-1-27-v1" with:
        """
        status: {ready: true}
        """
      Then ClusterStack "ferrol" is ready
      And ClusterClass "docker-ferrol-1-27-v1" exists
      When I delete ClusterStack "ferrol"
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" is gone

    Scenario: A default in the clone is left alone
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.spec.pullPolicy == 'IfNotPresent'"
      And the operator is quiet for 11 minutes

    Scenario: A label on the stack reaches the clone, and leaves it again
      When I patch ClusterStack "ferrol" with:
        """
        metadata: {labels: {stage: prod}}
        """
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.metadata.labels.stage == 'prod'"
      And ClusterStack "ferrol" has a Normal event UpdateProviderStackRelease
      When I patch ClusterStack "ferrol" with:
        """
        metadata: {labels: {stage: null}}
        """
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "!has(self.metadata.labels.stage)"

    Scenario: A change to the template reaches the clone, and spares others' fields
      Given I patch DockerClusterStackRelease "docker-ferrol-1-27-v1" with:
        """
        spec: {imageID: 42}
        """
      When I patch DockerClusterStackReleaseTemplate "images" with:
        """
        spec: {template: {spec: {image: other, mirror: null}}}
        """
      Then within 5 minutes DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.spec.image == 'other' && !has(self.spec.mirror) && self.spec.imageID == 42"

    Scenario: A missing clone means not ready, until the stack makes another
      Given I patch DockerClusterStackRelease "docker-ferrol-1-27-v1" with:
        """
        status: {ready: true}
        """
      And I pause ClusterStack "ferrol"
      When I delete DockerClusterStackRelease "docker-ferrol-1-27-v1"
      Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition Ready=False with reason ProcessOngoing and message containing "does not exist"
      When I unpause ClusterStack "ferrol"
      Then DockerClusterStackRelease "docker-ferrol-1-27-v1" satisfies "!('cluster.x-k8s.io/paused' in self.metadata.annotations)"

    Scenario: No clone is ever without its owner
      Given from now on there are no DockerClusterStackRelease objects matching:
        """
        metadata: {name: docker-ferrol-1-27-v2}
        """
      And the API server fails writes to ClusterStackRelease with 500
      When I patch ClusterStack "ferrol" with:
        """
        spec: {versions: [v2]}
        """
      Then for 10 seconds ClusterStack "ferrol" has condition ClusterStackReleasesSynced=False with reason FailedToCreateOrUpdate

    Scenario: A clone that cannot be written is reported, and tried again
      Given the API server fails writes to DockerClusterStackRelease with 500 for 1 second
      When I patch ClusterStack "ferrol" with:
        """
        metadata: {labels: {stage: prod}}
        """
      Then ClusterStack "ferrol" has condition ProviderClusterStackReleasesSynced=False with reason FailedToCreateOrUpdate
      And within 10 seconds ClusterStack "ferrol" has condition ProviderClusterStackReleasesSynced=True

    Scenario: A template with no body is reported
      When I patch DockerClusterStackReleaseTemplate "images" with:
        """
        spec: {template: null}
        """
      Then within 5 minutes ClusterStack "ferrol" has condition ProviderClusterStackReleasesSynced=False with reason FailedToCreateOrUpdate and message containing "no spec.template"

    Scenario: Turning the provider off ends the wait
      When I patch ClusterStack "ferrol" with:
        """
        spec: {noProvider: true}
        """
      Then ClusterStack "ferrol" is ready
      And ClusterStack "ferrol" satisfies "!self.status.conditions.exists(c, c.type == 'ProviderClusterStackReleasesSynced')"

  Rule: Without one

    Scenario Outline: A missing <what> is the gravest problem, and no release is made
      Given the cloud fails "list release" with 500
      When a ClusterStack "ferrol" with:
        """
        spec:
          versions: [v1]
          noProvider: false
          providerRef: {apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: <kind>, name: missing}
        """
      Then ClusterStack "ferrol" has condition ProviderClusterStackReleasesSynced=False with reason ProviderTemplateNotFound
      And ClusterStack "ferrol" has condition Ready=False with reason ProviderTemplateNotFound
      And there are no ClusterStackRelease objects

      Examples:
        | what     | kind                              |
        | template | DockerClusterStackReleaseTemplate |
        | kind     | NoSuchTemplate                    |

    Scenario: A release made by hand takes control of its provider's object
      When I apply:
        """
        apiVersion: clusterstack.x-k8s.io/v1alpha1
        kind: ClusterStackRelease
        metadata: {name: docker-ferrol-1-27-v1}
        spec:
          providerRef: {apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: DockerClusterStackRelease, name: mine}
        """
      Then ClusterStackRelease "docker-ferrol-1-27-v1" is not ready
      When I apply:
        """
        apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1
        kind: DockerClusterStackRelease
        metadata: {name: mine}
        status: {ready: true}
        """
      Then ClusterStackRelease "docker-ferrol-1-27-v1" is ready
      And DockerClusterStackRelease "mine" matches:
        """
        metadata: {ownerReferences: [{kind: ClusterStackRelease, controller: true}]}
        """
