Feature: Wrong fields that show only in a run

  Rule: The kind of an InfraCluster or an InfraMachine is known once its owner exists

    Background:
      Given a STACKIT cluster "demo"

    Scenario: fields.feature:11: unknown field spec.regoin in StackitCluster: did you mean spec.region?
      But InfraCluster "demo" matches:
        """
        spec: {regoin: null}
        """

    Scenario: did you mean spec.bastion?
      But I patch InfraCluster "demo" with:
        """
        spec: {bastoin: null}
        """

    Scenario Outline: <failure>
      But <step>

      Examples:
        | step                                                                                  | failure                                      |
        | assuming that InfraCluster "demo" satisfies "has(self.spec.bastoin)"                  | did you mean self.spec.bastion?              |
        | I wait at most 1 hour until InfraCluster "demo" satisfies "has(self.status.raedy)"    | did you mean self.status.ready?              |
        | if possible, I remember "self.spec.regoin" of InfraCluster "demo" as "region"         | did you mean self.spec.region?               |
        | InfraCluster "demo" satisfies "!self.?status.?initialization.?provisoned.hasValue()" | self.status.initialization.provisioned?      |

    @known-failure
    Scenario: it is a mistake in the scenario
      But InfraCluster "demo" satisfies "self.spec.region > 3"

    Scenario: unknown field spec.privateIP in StackitMachine
      But I add 1 worker machine to cluster "demo" with:
        """
        spec: {privateIP: null}
        """

    Scenario: unknown field spec.template.spec.privateIP in StackitMachineTemplate
      But I add a MachineDeployment "workers" of 1 worker to cluster "demo" with:
        """
        spec: {privateIP: null}
        """

  Rule: A field of another cloud than the one in use is unknown

    Background:
      Given a Linode cluster "demo"

    Scenario: unknown field self.machineType in a Linode server
      But the cloud has no servers satisfying "self.machineType == 'c2i.2'"

    Scenario: unknown field machineType in a Linode server
      But the cloud has no servers matching:
        """
        machineType: c2i.2
        """

    Scenario: unknown field routed in a Linode network
      But someone creates a network "other" in the cloud with:
        """
        routed: null
        """

  Rule: What no schema can tell is no excuse either

    Background:
      Given the toy "a" is told "rest"
      And I patch ToyCluster "a" with:
        """
        metadata: {labels: {colour: blue}}
        spec: {size: large}
        """

    @known-failure
    Scenario: the expression could not be evaluated
      But ToyCluster "a" satisfies "self.spec.size > 3"

    @known-failure
    Scenario: metadata.labels.color was never there: did you mean metadata.labels.colour?
      But ToyCluster "a" satisfies "self.metadata.labels.color == 'blue'"

  Rule: The API server has the real fields of the stand-ins

    Scenario: kubeadmConfigSpec.preKubeadmCommand: field not declared in schema
      But I apply the template "kubeadm.yaml"
