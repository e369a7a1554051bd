package v1alpha2

// Condition types, besides Ready, Paused and CredentialsReady.
const (
	ConditionLoadBalancerReady         = "LoadBalancerReady"
	ConditionVPCReady                  = "PreflightLinodeVPCReady"
	ConditionNodeBalancerFirewallReady = "PreflightLinodeNBFirewallReady"
	ConditionFirewallReady             = "PreflightLinodeFirewallReady"
	ConditionBootstrapDataReady        = "PreflightBootstrapDataSecretReady"
	ConditionMetadataSupported         = "PreflightMetadataSupportConfigured"
	ConditionCreated                   = "PreflightCreated"
	ConditionDisksCreated              = "PreflightAdditionalDisksCreated"
	ConditionConfigured                = "PreflightConfigured"
	ConditionBootTriggered             = "PreflightBootTriggered"
	ConditionAddressesReady            = "PreflightReady"
)

// Reasons of conditions that are True.
const (
	ReasonLoadBalancerReady  = "LoadBalancerReady"
	ReasonVPCReady           = "LinodeVPCReady"
	ReasonFirewallReady      = "LinodeFirewallReady"
	ReasonMachineReady       = "LinodeMachineReady"
	ReasonBootstrapDataReady = "BootstrapDataSecretReady"
	ReasonMetadataSupported  = "LinodeMetadataSupportConfigured"
	ReasonCreated            = "LinodeMachinePreflightCreated"
	ReasonDisksCreated       = "AdditionalDisksCreated"
	ReasonConfigured         = "LinodeMachinePreflightConfigured"
	ReasonBootTriggered      = "LinodeMachinePreflightBootTriggered"
	ReasonAddressesReady     = "LinodeMachinePreflightReady"
)

// Reasons of conditions that are False.
const (
	ReasonProvisioning            = "Provisioning"
	ReasonWaitingForEndpoint      = "WaitingForEndpoint"
	ReasonWaitingForCluster       = "WaitingForClusterInfrastructure"
	ReasonWaitingForBootstrapData = "WaitingForBootstrapData"
	ReasonVPCNotYetAvailable      = "LinodeVPCNotYetAvailable"
	ReasonVPCCreating             = "LinodeVPCCreating"
	ReasonFirewallNotYetAvailable = "LinodeFirewallNotYetAvailable"
	ReasonCreateError             = "CreateError"
	ReasonUpdateError             = "UpdateError"
	ReasonDeleteError             = "DeleteError"
	ReasonNotFound                = "NotFound"
	ReasonUnsupportedField        = "UnsupportedField"
)
