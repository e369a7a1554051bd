package controller

// Reasons of conditions. A failure's reason is also that of its Event.
const (
	failedCreateAssetsClient = "FailedCreateAssetsClient"
	failedToSync             = "FailedToSync"
	failedToParse            = "FailedToParseClusterStackRelease"
	providerTemplateNotFound = "ProviderTemplateNotFound"
	failedToCreateOrUpdate   = "FailedToCreateOrUpdate"
	noUsableRelease          = "NoUsableRelease"
	notDownloadedYet         = "ReleaseAssetsNotDownloadedYet"
	issueWithAssets          = "IssueWithReleaseAssets"
	processOngoing           = "ProcessOngoing"
	applyingOngoing          = "ObjectsApplyingOngoing"
	failedToApply            = "FailedToApplyObjects"

	synced     = "Synced"
	downloaded = "Downloaded"
	noProvider = "NoProvider"
	applied    = "Applied"
)

// Reasons of Events only.
const (
	cloneCreated        = "CreateProviderStackRelease"
	cloneUpdated        = "UpdateProviderStackRelease"
	releaseCreated      = "ClusterStackReleaseCreated"
	releaseAdopted      = "ClusterStackReleaseAdopted"
	releaseNotCreated   = "ErrorCreatingClusterStackRelease"
	releaseNotDeleted   = "FailedToDeleteClusterStackRelease"
	validateChartFailed = "ValidateHelmChartFailed"
)
