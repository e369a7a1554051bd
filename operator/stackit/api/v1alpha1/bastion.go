package v1alpha1

// Bastion is a server with a public address from which the machines accept SSH.
// +kubebuilder:validation:XValidation:rule="!self.?enabled.orValue(false) || (has(self.imageID) && has(self.machineType) && has(self.sshKeyName) && has(self.allowedCIDRs) && size(self.allowedCIDRs) > 0)",message="an enabled bastion needs imageID, machineType, sshKeyName and at least one of allowedCIDRs"
type Bastion struct {
	// Enabled unset means false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// ImageID is the image to boot. It is required if the bastion is enabled.
	// +optional
	ImageID ID `json:"imageID,omitempty"`

	// MachineType is required if the bastion is enabled.
	// +optional
	MachineType MachineType `json:"machineType,omitempty"`

	// SSHKeyName is required if the bastion is enabled.
	// +optional
	SSHKeyName KeyName `json:"sshKeyName,omitempty"`

	// AllowedCIDRs may reach port 22, and nothing else may. One is required if the bastion is enabled.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=49
	// +kubebuilder:validation:items:Format=cidr
	// +optional
	AllowedCIDRs []string `json:"allowedCIDRs,omitempty"`

	// RootVolume unset means the machine type's own disk.
	// +optional
	RootVolume RootVolume `json:"rootVolume,omitzero"`

	// CloudInitRef points to user data; new content replaces the bastion. Unset means none.
	// +optional
	CloudInitRef *CloudInitReference `json:"cloudInitRef,omitempty"`
}

// CloudInitReference names a key of a ConfigMap or Secret in the same namespace.
type CloudInitReference struct {
	// Kind is ConfigMap or Secret.
	// +kubebuilder:validation:Enum=ConfigMap;Secret
	Kind string `json:"kind"`

	// Name is the object's name.
	Name ObjectName `json:"name"`

	// Key holds the user data.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}

// BastionStatus identifies the parts of a bastion. A field is unset while its part does not exist.
type BastionStatus struct {
	// ServerID identifies the server.
	// +optional
	ServerID string `json:"serverID,omitempty"`

	// PublicIPID identifies the public IP.
	// +optional
	PublicIPID string `json:"publicIPID,omitempty"`

	// PublicIP is the address to connect to.
	// +optional
	PublicIP string `json:"publicIP,omitempty"`

	// SecurityGroupID identifies the group that admits allowedCIDRs.
	// +optional
	SecurityGroupID string `json:"securityGroupID,omitempty"`

	// NodeSecurityGroupID identifies the group by which machines admit the bastion.
	// +optional
	NodeSecurityGroupID string `json:"nodeSecurityGroupID,omitempty"`

	// CloudInitHash is the SHA-256 of the server's user data, in hex. Unset means that it has none.
	// +optional
	CloudInitHash string `json:"cloudInitHash,omitempty"`

	// Outdated is true while these parts are being removed to make way for new ones.
	// +optional
	Outdated bool `json:"outdated,omitempty"`
}
