//! How a solution gets its input.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputStyle {
    /// The solution reads standard input.
    Stdin,
    /// The site calls `solution`. Each line of a case is one argument, in JSON.
    Function,
}

impl InputStyle {
    pub fn is_function(self) -> bool {
        self == Self::Function
    }
}
