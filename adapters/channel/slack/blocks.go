package slack

import (
	slackapi "github.com/slack-go/slack"

	"notify/adapters/richtext"
	"notify/domain"
)

// richBlocks writes text as rich_text blocks.
func richBlocks(text richtext.Text) []slackapi.Block {
	var blocks []slackapi.Block
	var block *slackapi.RichTextBlock
	for start, end := 0, 0; start < len(text); start = end {
		for end = start + 1; end < len(text) && sameElement(text[end-1], text[end]); {
			end++
		}
		// Slack leaves space between blocks, and none between the elements of one.
		if block == nil || text[start].Gap {
			block = slackapi.NewRichTextBlock("")
			blocks = append(blocks, block)
		}
		block.Elements = append(block.Elements, element(text[start:end]))
	}
	return blocks
}

func sameElement(above, line richtext.Line) bool {
	if above.Kind == richtext.Item && line.Kind == richtext.Item {
		continues := above.Number == 0 && line.Number == 0 || above.Number > 0 && line.Number == above.Number+1
		return continues && !line.Gap && above.Depth == line.Depth
	}
	return above.Kind == richtext.Plain && line.Kind == richtext.Plain
}

func element(lines richtext.Text) slackapi.RichTextElement {
	switch first := lines[0]; first.Kind {
	case richtext.Item:
		list := slackapi.NewRichTextList(slackapi.RTEListBullet, first.Depth)
		if first.Number > 0 {
			list.Style, list.Offset = slackapi.RTEListOrdered, first.Number-1
		}
		for _, item := range lines {
			list.Elements = append(list.Elements, slackapi.NewRichTextSection(spans(item)...))
		}
		return list
	case richtext.Quote:
		return &slackapi.RichTextQuote{Type: slackapi.RTEQuote, Elements: spans(first)}
	case richtext.Preformatted:
		return &slackapi.RichTextPreformatted{Type: slackapi.RTEPreformatted, Elements: spans(first)}
	default:
		section := slackapi.NewRichTextSection(spans(first)...)
		for _, line := range lines[1:] {
			lineBreak := "\n"
			if line.Gap {
				lineBreak = "\n\n"
			}
			joined := richtext.PlainLine(lineBreak)
			for _, span := range line.Spans {
				joined.Append(span)
			}
			section.Elements = append(section.Elements, spans(joined)...)
		}
		return section
	}
}

func spans(line richtext.Line) []slackapi.RichTextSectionElement {
	elements := make([]slackapi.RichTextSectionElement, len(line.Spans))
	for i, span := range line.Spans {
		var style *slackapi.RichTextSectionTextStyle
		if span.Style != (richtext.Style{}) {
			style = &slackapi.RichTextSectionTextStyle{Bold: span.Bold, Italic: span.Italic, Strike: span.Strike, Code: span.Code}
		}
		if span.URL != "" {
			elements[i] = slackapi.NewRichTextSectionLinkElement(span.URL, span.Text, style)
		} else {
			elements[i] = slackapi.NewRichTextSectionTextElement(span.Text, style)
		}
	}
	return elements
}

func mentionBlocks(mentions []domain.Mention) []slackapi.Block {
	if len(mentions) == 0 {
		return nil
	}
	section := slackapi.NewRichTextSection()
	for i, mention := range mentions {
		if i > 0 {
			section.Elements = append(section.Elements, slackapi.NewRichTextSectionTextElement(" ", nil))
		}
		if mention.Role {
			section.Elements = append(section.Elements, slackapi.NewRichTextSectionUserGroupElement(mention.ID))
		} else {
			section.Elements = append(section.Elements, slackapi.NewRichTextSectionUserElement(mention.ID, nil))
		}
	}
	return []slackapi.Block{slackapi.NewRichTextBlock("", section)}
}
