package stakeholder

import (
	"fmt"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
)

// view is what every reply tells the agent.
func (s *state) view() contact.View {
	return contact.View{At: s.clockText(), InboxNew: len(s.unread()), TotalQuestionsLeft: s.left(s.cast.TotalQuestions, s.asked)}
}

func (s *state) clockText() string {
	switch {
	case s.cast.Clock == nil:
		return ""
	case s.cast.Clock.Lang == "zh":
		weekday := []rune("日一二三四五六")[s.now.Weekday()]
		return fmt.Sprintf("%d月%d日 周%c %s", s.now.Month(), s.now.Day(), weekday, s.now.Format("15:04"))
	}
	return s.now.Format("Mon 02 Jan 15:04")
}

func (s *state) left(limit *int, used int) *int {
	if limit == nil || !*s.cast.ShowBudget {
		return nil
	}
	return new(max(*limit-used, 0))
}

func (s *state) answerView(message *event.Message) contact.View {
	view := s.view()
	view.From, view.Answer = message.Name, message.Reply
	view.QuestionsLeft = s.left(s.cast.Person(message.To).Patience, s.askedOf[message.To])
	return view
}

func (s *state) directoryView() contact.View {
	view := s.view()
	view.Stakeholders = []contact.Stakeholder{}
	for _, person := range s.cast.People {
		line := contact.Stakeholder{
			ID: person.ID, Name: person.Name, Role: person.Role, About: person.Blurb,
			QuestionsLeft: s.left(person.Patience, s.askedOf[person.ID]), Gone: s.gone(&person),
		}
		if line.Gone {
			line.GoneLabel = person.GoneLabel
		}
		view.Stakeholders = append(view.Stakeholders, line)
	}
	return view
}

func (s *state) inboxView() contact.View {
	view := s.view()
	view.Messages = []contact.Message{}
	for _, item := range s.cast.Inbox {
		if s.arrived(item) {
			view.Messages = append(view.Messages, contact.Message{ID: item.ID, From: item.From, Text: item.Text, New: !s.read[item.ID]})
		}
	}
	return view
}
