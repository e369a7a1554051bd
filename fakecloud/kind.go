package fakecloud

// Kind names a sort of resource, in the words that steps use for it. It may be any words, such as
// Kind("disk"). The constants are for what many clouds have, so that one scenario can suit them all.
// What Seatrial makes of a kind follows from its [Traits].
type Kind string

// The built-in kinds of resource.
const (
	LoadBalancer       Kind = "load balancer"
	LoadBalancerPort   Kind = "load balancer port"
	LoadBalancerTarget Kind = "load balancer target"
	Server             Kind = "server"
	Network            Kind = "network"
	Subnet             Kind = "subnet"
	Firewall           Kind = "firewall"
	SecurityGroup      Kind = "security group"
	SecurityGroupRule  Kind = "security group rule"
	PublicIP           Kind = "public IP"
	DNSZone            Kind = "DNS zone"
	DNSRecord          Kind = "DNS record"
	Token              Kind = "token"
	Release            Kind = "release"
)

// The built-in kinds of a vendor's catalogue. They name calls and offers, and are never in the inventory.
const (
	Region      Kind = "region" // zones too
	Image       Kind = "image"
	MachineType Kind = "machine type"
	Quota       Kind = "quota"
	KeyPair     Kind = "key pair"
)

// Kinds returns the built-in kinds of resources and of calls. A fake may have others, and need not have these.
func Kinds() []Kind {
	return []Kind{
		LoadBalancer, LoadBalancerPort, LoadBalancerTarget, Server, Network, Subnet, Firewall,
		SecurityGroup, SecurityGroupRule, PublicIP, DNSZone, DNSRecord, Token, Release,
		Region, Image, MachineType, Quota,
	}
}

// Verb names what a call does, whatever its HTTP method.
type Verb string

// The verbs of a call.
const (
	Create Verb = "create"
	Get    Verb = "get"
	List   Verb = "list"
	Update Verb = "update"
	Delete Verb = "delete"
	Attach Verb = "attach"
	Detach Verb = "detach"
)

// Verbs returns every verb.
func Verbs() []Verb {
	return []Verb{Create, Get, List, Update, Delete, Attach, Detach}
}
