package api

import (
	"github.com/danielgtaylor/huma/v2"

	"notify/domain"
)

// The bodies of sources and destinations have their settings as keys beside their own fields.
type (
	sourceFields      source
	destinationFields destination
)

func (s source) MarshalJSON() ([]byte, error) { return s.Settings.MarshalBeside(sourceFields(s)) }

func (s *source) UnmarshalJSON(data []byte) error {
	return s.Settings.UnmarshalBeside(data, (*sourceFields)(s))
}

func (d destination) MarshalJSON() ([]byte, error) {
	return d.Settings.MarshalBeside(destinationFields(d))
}

func (d *destination) UnmarshalJSON(data []byte) error {
	return d.Settings.UnmarshalBeside(data, (*destinationFields)(d))
}

// addSettings adds every type's settings to a body's schema, which huma both publishes and validates requests against.
func (s *service) addSettings(schemaName string, types domain.Descriptions, typeDoc string) {
	body := s.api.OpenAPI().Components.Schemas.Map()[schemaName]
	body.Properties["type"].Description = typeDoc
	for _, setting := range types.Settings() {
		schema := &huma.Schema{Type: huma.TypeString, Description: setting.Doc, WriteOnly: setting.Secret}
		switch setting.Kind {
		case domain.FlagSetting:
			schema.Type = huma.TypeBoolean
		case domain.MapSetting:
			schema.Type, schema.AdditionalProperties = huma.TypeObject, &huma.Schema{Type: huma.TypeString}
		case domain.PerCurrencySetting:
			schema.Type, schema.AdditionalProperties = huma.TypeObject, &huma.Schema{Type: huma.TypeInteger, Format: "int64"}
		}
		if setting.Secret {
			schema.Description += ". If omitted, the stored one is kept"
		}
		if setting.Removable() {
			schema.Description += ", and {} removes it"
		}
		if setting.Removable() && setting.Kind == domain.TextSetting {
			schema.Type, schema.OneOf = "", []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeObject, MaxProperties: new(0)}}
		}
		if values, isMap := schema.AdditionalProperties.(*huma.Schema); isMap {
			values.PrecomputeMessages()
		}
		body.Properties[setting.Key] = schema
	}
	body.PrecomputeMessages()
}
