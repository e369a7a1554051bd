package webhooks

import admissionv1 "k8s.io/api/admissionregistration/v1"

// Add adds webhooks whose URLs are paths, and puts a prefix before each path.
func (c *Configuration) Add(prefix string, validating []admissionv1.ValidatingWebhook, mutating []admissionv1.MutatingWebhook) {
	for _, webhook := range validating {
		webhook.ClientConfig = At(prefix + *webhook.ClientConfig.URL)
		c.Validating = append(c.Validating, webhook)
	}
	for _, webhook := range mutating {
		webhook.ClientConfig = At(prefix + *webhook.ClientConfig.URL)
		c.Mutating = append(c.Mutating, webhook)
	}
}
