// This file keeps the folder out of the module that go get downloads.
module screens
