//! Tables to flat records.

mod record;

pub use record::{
    About, DocumentType, Event, EventCategory, Exam, ExamCategory, Instructor, Item, Lesson,
    LessonCategory, Record, Time, Weekday,
};
