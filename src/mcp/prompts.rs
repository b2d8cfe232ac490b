//! The prompts. Each narrows a task with the graph, and then sends the agent to the code.

use rmcp::ErrorData;
use rmcp::model::{GetPromptResult, JsonObject, PromptArgument, PromptMessage, Role};

pub struct Prompt {
    name: &'static str,
    description: &'static str,
    /// The name and the description of its one, optional, argument.
    argument: (&'static str, &'static str),
    text: &'static str,
}

const BASE: (&str, &str) = ("base", "The branch or commit to compare with (default: the uncommitted change)");

pub const PROMPTS: &[Prompt] = &[
    Prompt {
        name: "review_change",
        description: "Review a change, starting from what it affects",
        argument: BASE,
        text: "Review the change. Call get_impact_radius, with the base if one is given, to learn what it touches and \
            reaches. Then, from the highest risk down, read each changed implementation with read_code. Check its edge \
            cases and error paths, read the callers that rely on what changed, and read its tests to see whether they \
            cover the new behaviour. Report each finding with its file and line, the gravest first.",
    },
    Prompt {
        name: "check_before_merge",
        description: "Decide whether a branch is safe to merge",
        argument: BASE,
        text: "Decide whether the change is safe to merge. Call get_impact_radius, with the base if one is given. Read \
            every use that a deleted or renamed symbol leaves dangling. Read the implementation of each risky symbol \
            and its edge cases, then read and run the listed tests. Where no test was found, look for one yourself \
            before you call it missing. End with a verdict, and with what you did not check.",
    },
    Prompt {
        name: "debug",
        description: "Trace a fault to its cause",
        argument: ("symptom", "An error message, a stack trace, or what goes wrong"),
        text: "Find the cause of the fault. Give its names and words to explore_code, and follow the way there with \
            get_call_graph. If it is new, get_impact_radius shows what has changed. Then read the implementation along \
            that way, with its edge cases and its tests, and confirm the cause by reproducing it before you propose a fix.",
    },
    Prompt {
        name: "map_architecture",
        description: "Describe how the codebase is put together",
        argument: ("path", "A folder to keep to"),
        text: "Describe the architecture. Call get_architecture for the modules, their coupling, the entry points and \
            the cycles. Its groups come from edges alone, so read the implementation of each main hub and entry point, \
            its edge cases and its tests, before you say what a module is for. Name the files behind each claim.",
    },
    Prompt {
        name: "onboard",
        description: "Introduce the codebase to a newcomer",
        argument: ("goal", "What the newcomer wants to work on"),
        text: "Introduce this codebase to a newcomer. Call get_architecture, choose the two or three flows that matter \
            most for the goal, and trace each with explore_code. Read their implementation, their edge cases and their \
            tests, and the README. Give a reading order, the terms to know, and how to build and test.",
    },
];

impl Prompt {
    pub fn listing(&self) -> rmcp::model::Prompt {
        let argument = PromptArgument::new(self.argument.0).with_description(self.argument.1).with_required(false);
        rmcp::model::Prompt::new(self.name, Some(self.description), Some(vec![argument]))
    }
}

pub fn get(name: &str, arguments: Option<JsonObject>) -> Result<GetPromptResult, ErrorData> {
    let Some(prompt) = PROMPTS.iter().find(|prompt| prompt.name == name) else {
        let names: Vec<_> = PROMPTS.iter().map(|prompt| prompt.name).collect();
        return Err(ErrorData::invalid_params(
            format!("there is no prompt `{name}`; use one of: {}", names.join(", ")),
            None,
        ));
    };
    let key = prompt.argument.0;
    let value = arguments.as_ref().and_then(|given| given.get(key)?.as_str()).filter(|value| !value.is_empty());
    let given = value.map(|value| format!("\n\nThe {key}: {value}")).unwrap_or_default();
    let text = format!(
        "{} The graph can miss calls; where it and the source disagree, believe the source.{given}",
        prompt.text
    );
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).with_description(prompt.description))
}
