package stackit_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/stackit"
)

func FuzzHandlers(f *testing.F) {
	const balancer = `"name":"demo","options":{"ephemeralAddress":true},"networks":[{"networkId":"<network>","role":"ROLE_LISTENERS_AND_TARGETS"}],` +
		`"listeners":[{"displayName":"api","port":6443,"protocol":"PROTOCOL_TCP","targetPool":"api"}],` +
		`"targetPools":[{"name":"api","targetPort":6443,"targets":[{"displayName":"a","ip":"10.42.0.10"}]}]`
	ft.Fuzz(f, func(t *testing.T, w *ft.World) ft.Target {
		api := stackit.New(w.Cloud)
		api.AddNetwork("net", "10.42.0.0/24")
		form := tokenForm(signer(t, api.NewKey())(jwt.SigningMethodRS512, "jti", "1"))
		reply := httptest.NewRecorder()
		api.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/token", strings.NewReader(form)))
		var token struct {
			Access string `json:"access_token"`
		}
		ft.NoError(t, json.Unmarshal(reply.Body.Bytes(), &token))
		return ft.Target{Handler: api.Handler(), Authorization: "Bearer " + token.Access, Words: map[string]string{
			"project": "v2/projects/" + api.ProjectID() + "/regions/" + region, "image": api.ImageID(), "form": form,
		}}
	}, `
POST /<project>/security-groups {"name":"bastion","labels":{"role":"bastion"}}
POST /<project>/security-groups/<security group>/rules {"direction":"ingress","portRange":{"min":22,"max":22},"protocol":"tcp","ipRange":"192.0.2.0/24"}
POST /<project>/servers {"name":"web","machineType":"c2i.2","bootVolume":{"size":50,"source":{"id":"<image>","type":"image"}},"keypairName":"default","networking":{"networkId":"<network>"},"userData":"aGk=","labels":{"role":"cp"}}
POST /<project>/public-ips {"labels":{"role":"bastion"}}
POST /<project>/load-balancers {`+balancer+`}`, `
POST /token <form>
GET /v2/regions/eu01/availability-zones
GET /<project>/quota
GET /<project>/quotas
GET /<project>/networks
GET /<project>/servers?details=true&label_selector=role%3Dcp
GET /<project>/servers/<server>/nics
GET /<project>/public-ips
GET /<project>/security-groups
GET /<project>/load-balancers?pageSize=1
POST /<project>/servers {"name":"db","machineType":"c2i.2","imageId":"<image>","availabilityZone":"eu01-1","securityGroups":["<security group>"],"networking":{"networkId":"<network>"}}
PUT /<project>/servers/<server>/public-ips/<public IP> ; DELETE /<project>/servers/<server>/public-ips/<public IP> ; DELETE /<project>/public-ips/<public IP>
PUT /<project>/servers/<server>/security-groups/<security group> ; DELETE /<project>/servers/<server>/security-groups/<security group>
POST /<project>/security-groups/<security group>/rules {"direction":"egress","protocol":1,"icmpParameters":{"code":0,"type":8},"remoteSecurityGroupId":"<security group>"}
DELETE /<project>/security-groups/<security group>/rules/<security group rule> ; DELETE /<project>/security-groups/<security group>
DELETE /<project>/servers/<server>
GET /<project>/load-balancers/demo ; PUT /<project>/load-balancers/demo {"version":"<.version>",`+balancer+`}
PUT /<project>/load-balancers/demo/target-pools/api {"name":"api","targetPort":443,"targets":[{"displayName":"b","ip":"10.42.0.20"}]}
DELETE /<project>/load-balancers/demo
`)
}
