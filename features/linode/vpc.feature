Feature: LinodeVPC

  Rule: A VPC that the operator makes

    Background:
      Given I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeVPC
        metadata: {name: net}
        spec:
          region: us-ord
          subnets: [{label: one, ipv4: 10.1.0.0/24}, {label: two, ipv4: 10.2.0.0/24}]
        """

    Scenario: It comes and goes with its object
      Then LinodeVPC "net" has condition Ready=True with reason LinodeVPCReady
      And LinodeVPC "net" satisfies "self.status.ready && self.spec.vpcID > 0 && self.spec.subnets.all(s, s.subnetID > 0)"
      And the cloud has 2 subnets
      And the operator is quiet for 11 minutes
      When I delete LinodeVPC "net"
      Then LinodeVPC "net" is gone
      And nothing is left in the cloud

    Scenario: Its subnets and description follow the spec
      When I patch LinodeVPC "net" with:
        """
        spec:
          description: changed
          subnets: [{label: one, ipv4: 10.1.0.0/24}, {label: three, ipv4: 10.2.0.0/16}]
        """
      Then LinodeVPC "net" is ready
      And the cloud has 2 subnets
      And the cloud has 1 network matching:
        """
        {description: changed, subnets: [{label: one}, {label: three}]}
        """
      And the operator is quiet for 11 minutes

    Scenario: Custom ranges are reported where the region has none, and follow the spec where it has
      When I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeVPC
        metadata: {name: oslo}
        spec: {region: no-osl-1, ipv4Range: [10.118.0.0/20]}
        """
      And I patch LinodeVPC "oslo" with:
        """
        spec: {ipv4Range: [10.0.0.0/8]}
        """
      Then LinodeVPC "oslo" is ready
      And the cloud has 1 network satisfying "self.ipv4.map(r, r.range) == ['10.0.0.0/8']"
      And the operator is quiet for 11 minutes
      When I patch LinodeVPC "net" with:
        """
        spec: {ipv4Range: [10.0.0.0/8]}
        """
      Then LinodeVPC "net" has condition Ready=False with message containing "not supported in this region"

    Scenario: A range that cannot be changed is reported
      When I patch LinodeVPC "net" with:
        """
        spec:
          subnets: [{label: one, ipv4: 10.1.0.0/16}]
        """
      Then LinodeVPC "net" has condition Ready=False with reason UpdateError
      And LinodeVPC "net" has condition Ready=False with message containing "cannot change to 10.1.0.0/16"

    Scenario: A subnet deleted in the console comes back
      When someone deletes the subnet "two" in the cloud
      Then within 10 minutes the cloud has 2 subnets

    Scenario: A VPC deleted in the console is made again only on request
      When someone deletes the network in the cloud
      Then within 10 minutes LinodeVPC "net" has condition Ready=False with reason NotFound
      And the cloud has no networks
      When I patch LinodeVPC "net" with:
        """
        spec: {vpcID: null}
        """
      Then LinodeVPC "net" is ready

    Scenario: Deletion names what is still inside, and ends once that is gone
      Given a ready Linode cluster "demo" with:
        """
        spec: {vpcRef: {name: net}}
        """
      And I add 1 worker machine to cluster "demo"
      And I remember "self.id" of the server for LinodeMachine "demo-worker-0" in the cloud as "id"
      When I delete LinodeVPC "net"
      Then LinodeVPC "net" has condition Ready=False with message containing "in use by instance ${id}"
      And for 19 minutes LinodeVPC "net" has condition Ready=False with reason Deleting
      And within 2 minutes LinodeVPC "net" has condition Ready=False with reason DeleteError
      When I delete Machine "demo-worker-0"
      Then within 5 minutes LinodeVPC "net" is gone
      And the cloud has no networks

    Scenario: What is retained stays, and is found again
      Given I patch LinodeVPC "net" with:
        """
        spec:
          retain: true
          subnets: [{label: one, ipv4: 10.1.0.0/24, retain: true}, {label: two, ipv4: 10.2.0.0/24}]
        """
      When I delete LinodeVPC "net"
      Then LinodeVPC "net" is gone
      And the cloud has 1 network satisfying "self.subnets.map(s, s.label) == ['one']"
      When I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeVPC
        metadata: {name: net}
        spec: {region: us-ord}
        """
      Then LinodeVPC "net" is ready
      And the cloud has received 1 "create network" call

  Rule: A VPC of the user's

    Scenario: It loses only the subnets that the operator added
      Given someone creates a network "theirs" in the Linode cloud with:
        """
        subnets: [{label: one, ipv4: 10.1.0.0/24}]
        """
      And I remember "self.id" of the network "theirs" in the cloud as "vpc"
      And I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeVPC
        metadata: {name: net}
        spec:
          vpcID: ${vpc}
          region: us-ord
          subnets: [{label: one, ipv4: 10.1.0.0/24}, {label: two, ipv4: 10.2.0.0/24}]
        """
      And the cloud has 2 subnets
      When I delete LinodeVPC "net"
      Then LinodeVPC "net" is gone
      And the cloud has 1 network satisfying "self.subnets.map(s, s.label) == ['one']"
